deltalab_layer(analysis deltalab_naming $<TARGET_NAME_IF_EXISTS:deltalab_experiment>)
