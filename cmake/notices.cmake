# The licence of each library that is compiled in, as NAME.txt.
set(NOTICES_FOLDER ${PROJECT_BINARY_DIR}/notices)

# Joins the files into a notice. Of a source file, it takes only the comment at its head.
function(add_notice name)
  file(WRITE ${NOTICES_FOLDER}/${name}.txt "")
  foreach(file IN LISTS ARGN)
    file(READ ${file} text)
    if(file MATCHES "\\.[ch]$")
      string(FIND "${text}" "\n#" end)
      string(SUBSTRING "${text}" 0 ${end} text)
    endif()
    file(APPEND ${NOTICES_FOLDER}/${name}.txt "${text}\n")
  endforeach()
endfunction()
