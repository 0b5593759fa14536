file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)

if(DELTALAB_PYTHONS)
  include(cross.cmake)
else()
  find_package(Python 3.11 REQUIRED
    COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
  find_package(nanobind CONFIG REQUIRED)
  set(NANOBIND ${NB_DIR})

  nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS ${sources})
  target_link_libraries(_core PRIVATE deltalab_host)
  # nanobind is compiled here too, and its warnings are not ours to mend.
  get_target_property(links _core LINK_LIBRARIES)
  list(FILTER links INCLUDE REGEX "^nanobind")
  target_compile_options(${links} PRIVATE -w)
  install(TARGETS _core LIBRARY DESTINATION deltalab)
endif()

file(GLOB nanobind_licence ${NANOBIND}/../nanobind-*.dist-info/licenses/LICENSE)
add_notice(nanobind ${nanobind_licence})
add_notice(robin-map ${NANOBIND}/ext/robin_map/include/tsl/robin_map.h)
