# Builds the module for another system, whose Python cannot be run to ask it anything. Each folder in
# DELTALAB_PYTHONS holds such a Python, and yields VERSION/_core.so or .pyd. NANOBIND is nanobind's
# package folder.
function(cross_module prefix)
  file(GLOB header ${prefix}/include/Python.h ${prefix}/include/python3.??/Python.h)
  cmake_path(GET header PARENT_PATH headers)
  file(STRINGS ${headers}/patchlevel.h minor REGEX "define PY_MINOR_VERSION")
  string(REGEX MATCH "[0-9]+" minor ${minor})

  set(module core_3${minor})
  set(nanobind ${NANOBIND}/src/nb_combined.cpp)
  add_library(${module} SHARED ${sources} ${nanobind})
  target_include_directories(${module} SYSTEM PRIVATE
    ${headers} ${NANOBIND}/include ${NANOBIND}/ext/robin_map/include)
  target_compile_definitions(${module} PRIVATE NB_COMPACT_ASSERTIONS)
  target_compile_options(${module} PRIVATE -O1) # as fast for glue, and quicker to compile
  set_source_files_properties(${nanobind} PROPERTIES
    COMPILE_OPTIONS "-w;-fno-strict-aliasing" SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(${module} PRIVATE deltalab_host)
  set_target_properties(${module} PROPERTIES UNITY_BUILD ${DELTALAB_UNITY} NO_SONAME ON
    PREFIX "" OUTPUT_NAME _core SUFFIX .so
    LIBRARY_OUTPUT_DIRECTORY 3.${minor} RUNTIME_OUTPUT_DIRECTORY 3.${minor}
    ARCHIVE_OUTPUT_DIRECTORY 3.${minor})

  set(import_library python3${minor})
  if(minor GREATER_EQUAL 12) # the stable ABI
    target_compile_definitions(${module} PRIVATE Py_LIMITED_API=0x030C0000)
    target_compile_options(${module} PRIVATE "SHELL:-include stdio.h") # nanobind forgets to
    set(import_library python3)
  endif()
  if(WIN32)
    set_target_properties(${module} PROPERTIES SUFFIX .pyd)
    target_compile_definitions(${module} PRIVATE MS_WIN64)
    target_link_libraries(${module} PRIVATE ${prefix}/${import_library}.dll)
  elseif(APPLE)
    target_link_options(${module} PRIVATE -undefined dynamic_lookup)
  else()
    # Or its own copy of libc++ would meet the libstdc++ that NumPy loads.
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: PyInit__core; local: *; };")
    target_link_options(${module} PRIVATE
      -Wl,--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
  endif()
endfunction()

foreach(prefix IN LISTS DELTALAB_PYTHONS)
  cross_module(${prefix})
endforeach()
