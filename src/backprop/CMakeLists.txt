find_package(Eigen3 REQUIRED NO_MODULE)

deltalab_layer(backprop deltalab_core)
target_link_libraries(deltalab_backprop PRIVATE Eigen3::Eigen)
deltalab_kernels(lane_kernel.cpp block_kernel.cpp)
