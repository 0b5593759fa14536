deltalab_layer(naming deltalab_lexicon)
deltalab_kernels(models/feedforward.cpp models/spreading.cpp)
