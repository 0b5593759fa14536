find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
target_link_libraries(_core PRIVATE deltalab_host)
# nanobind is compiled here too, and its warnings are not ours to mend.
get_target_property(links _core LINK_LIBRARIES)
list(FILTER links INCLUDE REGEX "^nanobind")
target_compile_options(${links} PRIVATE -w)
install(TARGETS _core LIBRARY DESTINATION deltalab)

file(GLOB nanobind_licence ${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE)
set(notices ${SKBUILD_METADATA_DIR}/licenses/third-party)
install(FILES ${nanobind_licence} DESTINATION ${notices} RENAME nanobind.txt)
# nanobind ships this library's licence only at the head of its headers.
file(READ ${NB_DIR}/ext/robin_map/include/tsl/robin_map.h header)
string(FIND "${header}" "#ifndef" end)
string(SUBSTRING "${header}" 0 ${end} licence)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/robin-map.txt "${licence}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/robin-map.txt DESTINATION ${notices})
