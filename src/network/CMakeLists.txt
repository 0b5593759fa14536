deltalab_layer(network deltalab_base)
deltalab_kernels(lane_kernel.cpp block_kernel.cpp)
