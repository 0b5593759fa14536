deltalab_layer(naming deltalab_lexicon deltalab_fitting deltalab_page)
deltalab_kernels(design/pool.cpp models/feedforward.cpp models/spreading.cpp)

set(web ${CMAKE_CURRENT_SOURCE_DIR}/design/web)
file(GLOB web_files CONFIGURE_DEPENDS ${web}/*)
deltalab_embed(deltalab_naming naming_task_files ${web} ${web_files})
