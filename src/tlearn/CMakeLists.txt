find_package(Eigen3 REQUIRED)

deltalab_layer(tlearn deltalab_network)
target_link_libraries(deltalab_tlearn PRIVATE Eigen3::Eigen)
