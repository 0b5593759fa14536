# Installs the packages that MANIFESTS/package-lock.json pins, and leaves in OUTPUT their
# ready-made bundles and licences.txt.
file(COPY ${MANIFESTS}/package.json ${MANIFESTS}/package-lock.json DESTINATION ${OUTPUT})
execute_process(
  COMMAND ${NPM} ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier
          --loglevel=error
  WORKING_DIRECTORY ${OUTPUT} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

set(modules ${OUTPUT}/node_modules)
foreach(package IN ITEMS vega vega-lite vega-embed)
  file(COPY_FILE ${modules}/${package}/build/${package}.min.js ${OUTPUT}/${package}.min.js)
endforeach()

# The bundles contain their dependencies, so every package's licence goes in, each text once.
file(GLOB licence_files RELATIVE ${modules} ${modules}/*/[Ll][Ii][Cc][Ee][Nn]*)
foreach(licence_file IN LISTS licence_files)
  get_filename_component(package ${licence_file} DIRECTORY)
  file(READ ${modules}/${licence_file} text)
  string(SHA1 id "${text}")
  list(APPEND ids ${id})
  list(APPEND packages_${id} ${package})
  set(text_${id} "${text}")
endforeach()
list(REMOVE_DUPLICATES ids)
foreach(id IN LISTS ids)
  list(JOIN packages_${id} ", " packages)
  string(APPEND licences "== ${packages} ==\n\n${text_${id}}\n")
endforeach()
file(WRITE ${OUTPUT}/licences.txt "${licences}")
file(REMOVE_RECURSE ${modules})
