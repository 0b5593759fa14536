deltalab_layer(app deltalab_formats deltalab_report $<TARGET_NAME_IF_EXISTS:deltalab_analysis>)
