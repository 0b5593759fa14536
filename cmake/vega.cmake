# Leaves in the folder OUTPUT the chart library's ready-made bundles and licences.txt, unless they
# are there already. They come from the packages that src/page/web/package-lock.json pins.
function(fetch_vega output)
  set(manifests ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../src/page/web)
  file(SHA256 ${manifests}/package-lock.json lock)
  if(EXISTS ${output}/${lock}.done)
    return()
  endif()
  message(STATUS "Fetching Vega with npm")
  find_program(NPM NAMES npm.cmd npm REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(REMOVE_RECURSE ${output})
  file(COPY ${manifests}/package.json ${manifests}/package-lock.json DESTINATION ${output})
  execute_process(
    COMMAND ${NPM} ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier
            --loglevel=error
    WORKING_DIRECTORY ${output} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

  set(modules ${output}/node_modules)
  foreach(package IN ITEMS vega vega-lite vega-embed)
    file(COPY_FILE ${modules}/${package}/build/${package}.min.js ${output}/${package}.min.js)
  endforeach()
  gather_licences(${modules} ${output}/licences.txt)
  file(REMOVE_RECURSE ${modules} ${output}/package.json ${output}/package-lock.json)
  file(TOUCH ${output}/${lock}.done)
endfunction()

# The bundles contain their dependencies, so every package's licence goes in, each text once.
function(gather_licences modules output)
  file(GLOB licence_files RELATIVE ${modules} ${modules}/*/[Ll][Ii][Cc][Ee][Nn]*)
  set(licences "")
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
  # file(WRITE) would end lines with CRLF on Windows, and so change every report. This adds a last one.
  string(REGEX REPLACE "\n$" "" licences "${licences}")
  file(CONFIGURE OUTPUT ${output} CONTENT "@licences@" @ONLY NEWLINE_STYLE UNIX)
endfunction()
