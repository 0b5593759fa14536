deltalab_layer(lexicon deltalab_core)
