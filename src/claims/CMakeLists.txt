deltalab_layer(claims deltalab_page)
