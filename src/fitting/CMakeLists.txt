find_package(Eigen3 REQUIRED NO_MODULE)
pkg_check_modules(nlopt REQUIRED IMPORTED_TARGET GLOBAL nlopt)

deltalab_layer(fitting deltalab_core PkgConfig::nlopt)
target_link_libraries(deltalab_fitting PRIVATE Eigen3::Eigen)
# Eigen would size its blocks by the processor's caches, and so round differently between machines.
target_compile_definitions(deltalab_fitting PRIVATE EIGEN_NO_CPUID)
