deltalab_layer(cli deltalab_host library::cli11)
# It runs for a millisecond, and optimising it takes half a minute.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(deltalab main.cpp)
target_link_libraries(deltalab PRIVATE deltalab_cli)
if(WIN32)
  enable_language(RC)
  add_library(deltalab_manifest OBJECT windows/deltalab.rc)
  target_sources(deltalab PRIVATE $<TARGET_OBJECTS:deltalab_manifest>)
endif()
set_target_properties(deltalab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
