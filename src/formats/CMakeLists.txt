find_library(CSV_LIBRARY csv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(libmd REQUIRED IMPORTED_TARGET GLOBAL libmd)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET GLOBAL tomlplusplus>=3)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

deltalab_layer(formats deltalab_core
  ${CSV_LIBRARY} nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
  PkgConfig::libmd PkgConfig::libzip PkgConfig::tomlplusplus PkgConfig::utf8proc
  TEST_LINKS deltalab_lexicon)
