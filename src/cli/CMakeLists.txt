find_package(CLI11 REQUIRED)

deltalab_layer(cli deltalab_host CLI11::CLI11)
# It runs for a millisecond, and optimising it takes half a minute.
set_source_files_properties(parser.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_executable(deltalab main.cpp)
target_link_libraries(deltalab PRIVATE deltalab_cli)
set_target_properties(deltalab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
