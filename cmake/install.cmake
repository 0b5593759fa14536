# What `cmake --install`, the .deb and the wheel hold. The C++ headers are not a public interface.
include(GNUInstallDirs)

if(SKBUILD)
  install(TARGETS deltalab DESTINATION ${SKBUILD_SCRIPTS_DIR})
  set(notices ${SKBUILD_METADATA_DIR}/licenses/third-party)
else()
  install(TARGETS deltalab)
  install(FILES LICENSE TYPE DOC RENAME copyright)
  install(DIRECTORY docs TYPE DOC)
  set(notices ${CMAKE_INSTALL_DOCDIR}/third-party)
endif()

if(NOT DELTALAB_PINNED)
  # The notices of libraries whose code is compiled in, as Debian and Ubuntu supply them.
  foreach(package IN ITEMS libboost-math-dev libcli11-dev libeigen3-dev libfast-float-dev
                           libfmt-dev libhwy-dev nlohmann-json3-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright notice)
    install(FILES ${notice} DESTINATION ${notices} RENAME ${package}.txt OPTIONAL)
  endforeach()
endif()
install(DIRECTORY ${NOTICES_FOLDER}/ DESTINATION ${notices})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The deltalab project")
set(CPACK_PACKAGE_DESCRIPTION
  "Runs picture-naming and infant habituation experiments on cohorts of networks,
and writes tidy tables and a report with charts.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
