find_package(nlohmann_json REQUIRED)
find_program(NPM npm REQUIRED)

deltalab_layer(page deltalab_core nlohmann_json::nlohmann_json)

set(web ${CMAKE_CURRENT_SOURCE_DIR}/web)
file(GLOB web_files CONFIGURE_DEPENDS ${web}/*.css ${web}/*.js)
deltalab_embed(deltalab_page web_files ${web} ${web_files})

set(vega ${CMAKE_CURRENT_BINARY_DIR}/vega)
set(vega_files vega.min.js vega-lite.min.js vega-embed.min.js licences.txt)
list(TRANSFORM vega_files PREPEND ${vega}/)
set(fetch ${PROJECT_SOURCE_DIR}/cmake/fetch_vega.cmake)
add_custom_command(OUTPUT ${vega_files}
  COMMAND ${CMAKE_COMMAND} -DNPM=${NPM} -DMANIFESTS=${web} -DOUTPUT=${vega} -P ${fetch}
  DEPENDS ${web}/package.json ${web}/package-lock.json ${fetch}
  COMMENT "Fetching Vega with npm" VERBATIM)
deltalab_embed(deltalab_page vega_files ${vega} ${vega_files})
