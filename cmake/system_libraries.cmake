# The libraries as the system has them. scripts/packages.sh names Debian's packages.
include(${CMAKE_CURRENT_LIST_DIR}/vega.cmake)

# Makes library::NAME stand for the remaining arguments.
function(system_library name)
  add_library(library::${name} INTERFACE IMPORTED)
  target_link_libraries(library::${name} INTERFACE ${ARGN})
endfunction()

function(pkg_config_library name module)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${module})
  system_library(${name} PkgConfig::${name})
endfunction()

function(header_library name header)
  find_path(${name}_HEADERS ${header} REQUIRED)
  system_library(${name})
  target_include_directories(library::${name} INTERFACE ${${name}_HEADERS})
endfunction()

find_package(PkgConfig REQUIRED)
find_package(hwy 1.0 REQUIRED)
foreach(package IN ITEMS CLI11 Eigen3 fmt nlohmann_json pugixml)
  find_package(${package} CONFIG REQUIRED)
endforeach()
find_package(ZLIB REQUIRED)

header_library(boost-math boost/math/distributions/students_t.hpp)
system_library(cli11 CLI11::CLI11)
system_library(eigen Eigen3::Eigen)
header_library(fast-float fast_float/fast_float.h)
system_library(fmt fmt::fmt)
system_library(highway hwy::hwy)
system_library(json nlohmann_json::nlohmann_json)
pkg_config_library(libmd libmd)
pkg_config_library(minizip minizip)
pkg_config_library(nlopt nlopt)
system_library(pugixml pugixml::pugixml)
pkg_config_library(tomlplusplus tomlplusplus>=3)
pkg_config_library(utf8proc libutf8proc)
system_library(zlib ZLIB::ZLIB)

set(VEGA_FOLDER ${PROJECT_BINARY_DIR}/vega)
fetch_vega(${VEGA_FOLDER})
