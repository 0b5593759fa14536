deltalab_layer(page deltalab_core library::json)

set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
file(GLOB web_files CONFIGURE_DEPENDS ${web}/*.css ${web}/*.js)
deltalab_embed(deltalab_page web_files ${web} ${web_files})

set(vega_files vega.min.js vega-lite.min.js vega-embed.min.js licences.txt)
list(TRANSFORM vega_files PREPEND ${VEGA_FOLDER}/)
deltalab_embed(deltalab_page vega_files ${VEGA_FOLDER} ${vega_files})
add_notice(vega ${VEGA_FOLDER}/licences.txt)
