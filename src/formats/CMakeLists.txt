find_library(CSV_LIBRARY csv REQUIRED)
find_package(pugixml REQUIRED GLOBAL)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

deltalab_layer(formats deltalab_lexicon $<TARGET_NAME_IF_EXISTS:deltalab_experiment>
  ${CSV_LIBRARY} pugixml::pugixml PkgConfig::libzip PkgConfig::utf8proc)
