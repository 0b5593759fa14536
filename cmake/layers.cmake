# A source file named like NAME_windows.cpp is compiled only for that kind of system.
set(other_systems posix windows wasm)
if(EMSCRIPTEN)
  list(REMOVE_ITEM other_systems wasm)
elseif(WIN32)
  list(REMOVE_ITEM other_systems windows)
else()
  list(REMOVE_ITEM other_systems posix)
endif()
list(JOIN other_systems "|" other_systems)

if(DELTALAB_TESTS OR DELTALAB_FUZZ)
  # Writes the workbooks that minizip is tried on.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
endif()
if(DELTALAB_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

# Makes the current folder the library deltalab_NAME, linked to the remaining arguments.
# Its *_test.cpp files become the program NAME_test, which may also use what follows TEST_LINKS.
function(deltalab_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" TEST_LINKS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(tests ${sources})
  list(FILTER sources EXCLUDE REGEX "(_test|/main|_(${other_systems}))\\.cpp$")
  list(FILTER tests INCLUDE REGEX "_test\\.cpp$")

  add_library(deltalab_${name} STATIC ${sources})
  target_link_libraries(deltalab_${name} PUBLIC ${layer_UNPARSED_ARGUMENTS})
  # Most of a file's compile time goes on headers and templates that its neighbours use too.
  set_target_properties(deltalab_${name} PROPERTIES
    UNITY_BUILD ${DELTALAB_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    if(source MATCHES "_(windows|wasm)\\.cpp$") # for clang-tidy, and for windows.h's many macros
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()

  if(DELTALAB_TESTS AND tests)
    add_executable(${name}_test ${tests})
    # Optimising test code triples its compile time, and the work is done in the library.
    target_compile_options(${name}_test PRIVATE -O0)
    target_link_libraries(${name}_test PRIVATE
      deltalab_${name} ${layer_TEST_LINKS} GTest::gmock_main)
    add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endfunction()

# Adds `std::vector<EmbeddedFile> FUNCTION()` to TARGET. It returns the files that the remaining
# arguments name, with paths relative to ROOT.
function(deltalab_embed target function root)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DFUNCTION=${function} -DROOT=${root}
            "-DFILES=${ARGN}" -P ${script}
    DEPENDS ${ARGN} ${script} VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Marks these sources as vector kernels. At -O2 GCC leaves loops over a few vectors rolled, which
# keeps the vectors in memory, and does not interleave their instructions, which hides latency.
function(deltalab_kernels)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
  set_property(GLOBAL APPEND PROPERTY DELTALAB_KERNELS ${paths})
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "arm64|aarch64")
    # Every such processor has all that the kernels use, and Clang cannot compile them for two.
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_DEFINITIONS HWY_COMPILE_ONLY_STATIC)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS
      "-O3;-fno-tree-loop-distribute-patterns;-fschedule-insns;-fsched-pressure")
  endif()
endfunction()
