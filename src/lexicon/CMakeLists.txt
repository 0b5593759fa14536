deltalab_layer(lexicon deltalab_base)
