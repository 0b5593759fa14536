find_package(Eigen3 REQUIRED GLOBAL)

deltalab_layer(tlearn deltalab_network Eigen3::Eigen)
