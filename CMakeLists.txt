cmake_minimum_required(VERSION 3.22)
project(deltalab VERSION 1.1.0 LANGUAGES CXX
  DESCRIPTION "Psychology experiments on simulated participants that learn by error correction")

option(DELTALAB_TESTS "Build the tests" OFF)
option(DELTALAB_WERROR "Treat compiler warnings as errors" OFF)
option(DELTALAB_UNITY "Compile each layer as one file: a faster first build, and slower edits" ON)
option(DELTALAB_FUZZ "Link the targets in fuzz/ to libFuzzer" OFF)
set(DELTALAB_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/notices.cmake)
include(cmake/libraries.cmake)
include(cmake/layers.cmake)

# In order of dependency: a layer links only to those before it.
foreach(layer IN ITEMS core page fitting claims backprop lexicon formats bundled
                       families/naming families/tlearn families/habituation jobs)
  add_subdirectory(src/${layer})
endforeach()
if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()
add_subdirectory(src/host)
add_subdirectory(src/cli)

if(DELTALAB_TESTS OR DELTALAB_FUZZ)
  add_subdirectory(fuzz)
endif()
if(SKBUILD OR DELTALAB_PYTHONS)
  add_subdirectory(python)
else()
  add_subdirectory(bench)
endif()
include(cmake/install.cmake)
