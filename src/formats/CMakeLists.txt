deltalab_layer(formats deltalab_core library::libmd library::zlib
  TEST_LINKS deltalab_lexicon PkgConfig::libzip)
target_link_libraries(deltalab_formats PRIVATE
  library::json library::minizip library::pugixml library::tomlplusplus library::utf8proc)
if(APPLE)
  target_link_libraries(deltalab_formats PRIVATE iconv)
endif()
