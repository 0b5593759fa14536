# Gives each library that deltalab uses the target library::NAME, and puts the chart library in
# VEGA_FOLDER. They are the system's own, or are built from the sources in pinned/libraries.cmake.
set(pinned_by_default OFF)
# PKG-INFO marks an unpacked sdist.
if(CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
   OR EXISTS ${PROJECT_SOURCE_DIR}/PKG-INFO)
  set(pinned_by_default ON)
endif()
option(DELTALAB_PINNED "Build the libraries from pinned sources" ${pinned_by_default})

if(DELTALAB_PINNED)
  enable_language(C)
  include(${CMAKE_CURRENT_LIST_DIR}/pinned/libraries.cmake)
  # A toolchain file names the licences of the runtime that it links in.
  if(RUNTIME_NOTICES)
    add_notice(runtime ${RUNTIME_NOTICES})
  endif()
else()
  include(${CMAKE_CURRENT_LIST_DIR}/system_libraries.cmake)
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/page/web/package-lock.json)
