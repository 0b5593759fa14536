deltalab_layer(fitting deltalab_core)
target_link_libraries(deltalab_fitting PRIVATE deltalab_eigen library::nlopt)
