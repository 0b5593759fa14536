find_package(Threads REQUIRED)

deltalab_layer(host deltalab_jobs Threads::Threads)
