# Each file in targets/ becomes the program fuzz_NAME: with DELTALAB_FUZZ a fuzzer, and otherwise a
# test that replays the target's seeds.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_library(fuzz_harness OBJECT harness.cpp entry.cpp $<$<NOT:$<BOOL:${DELTALAB_FUZZ}>>:replay.cpp>)
target_include_directories(fuzz_harness PUBLIC .)
target_link_libraries(fuzz_harness PUBLIC deltalab_cli PkgConfig::libzip)
if(NOT DELTALAB_FUZZ)
  target_compile_options(fuzz_harness PUBLIC -O0) # as for other tests
endif()
add_custom_target(fuzzers)

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
add_test(NAME fuzz_seeds COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/seeds.py ${seeds})
set_tests_properties(fuzz_seeds PROPERTIES FIXTURES_SETUP seeds)

file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_harness $<$<BOOL:${DELTALAB_FUZZ}>:-fsanitize=fuzzer>)
  add_dependencies(fuzzers fuzz_${name})
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds}/${name})
  set_tests_properties(fuzz_${name} PROPERTIES FIXTURES_REQUIRED seeds)
endforeach()
