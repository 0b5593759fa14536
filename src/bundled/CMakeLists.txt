deltalab_layer(bundled deltalab_core)

# Builds every file under FOLDER of the project into the program, as "FOLDER/path".
function(bundle_folder folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*)
  deltalab_embed(deltalab_bundled ${folder}_files ${PROJECT_SOURCE_DIR} ${files})
endfunction()

bundle_folder(data)
bundle_folder(studies)
bundle_folder(templates)
