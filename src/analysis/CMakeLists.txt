find_package(Eigen3 REQUIRED NO_MODULE)
pkg_check_modules(nlopt REQUIRED IMPORTED_TARGET GLOBAL nlopt)

deltalab_layer(analysis deltalab_experiment PkgConfig::nlopt)
target_link_libraries(deltalab_analysis PRIVATE Eigen3::Eigen)
# Eigen would size its blocks by the processor's caches, and so round differently between machines.
set_source_files_properties(fit/nuisance.cpp PROPERTIES COMPILE_DEFINITIONS EIGEN_NO_CPUID)
