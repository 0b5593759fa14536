# Clang and libc++ for ZIG_TARGET, from the program that ZIG in the environment names. CMake wants
# each tool to be one word, so each gets a script.
set(tools ${CMAKE_BINARY_DIR}/zig)
function(zig_tool variable name)
  file(CONFIGURE OUTPUT ${tools}/${name} CONTENT "#!/bin/sh\nexec '$ENV{ZIG}' ${name} ${ARGN} \"$@\"\n")
  file(CHMOD ${tools}/${name} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} ${tools}/${name} CACHE FILEPATH "")
endfunction()

# zig builds libc++ anew for each way of optimising and stripping, so even CMake's probes get ours.
# It would also add a sanitizer to any file that is not optimised.
set(flags "-target ${ZIG_TARGET} -O2 -g0 -s -fno-sanitize=undefined")
if(DEFINED ENV{ZIG})
  zig_tool(CMAKE_C_COMPILER cc "${flags}")
  zig_tool(CMAKE_CXX_COMPILER c++ "${flags}")
  zig_tool(CMAKE_AR ar)
  zig_tool(CMAKE_RANLIB ranlib)
  cmake_path(SET licence NORMALIZE $ENV{ZIG}/../LICENSE)
  set(RUNTIME_NOTICES ${licence} CACHE FILEPATH "")
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
  # Every Mac has iconv, but zig lacks the stub by which the linker knows it.
  string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -L${CMAKE_CURRENT_LIST_DIR}/macos")
  string(APPEND CMAKE_SHARED_LINKER_FLAGS_INIT " -L${CMAKE_CURRENT_LIST_DIR}/macos")
  set(CMAKE_INSTALL_NAME_TOOL true CACHE FILEPATH "") # CMake insists on one, and never runs it
endif()
