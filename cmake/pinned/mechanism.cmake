# How libraries.cmake gets its sources and builds them. The libraries' own build files are not used:
# they probe the system, slowly and differently for each target.
include(${CMAKE_CURRENT_LIST_DIR}/../vega.cmake)

cmake_path(SET usual_sources NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../third-party)
set(DELTALAB_SOURCES ${usual_sources} CACHE PATH "Where the libraries' sources are kept")

# The address of a copy of Debian's archive: DELTALAB_MIRROR in the environment, or else apt's own.
function(find_mirror result)
  set(mirror "$ENV{DELTALAB_MIRROR}")
  if(NOT mirror)
    execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
      OUTPUT_VARIABLE mirrors ERROR_QUIET)
    string(REGEX MATCH "^(https?|file):[^\n]+" mirror "${mirrors}")
  endif()
  if(NOT mirror)
    message(FATAL_ERROR "The libraries' sources are not in ${DELTALAB_SOURCES}. Build from the "
      "sdist, which has them, or set the environment variable DELTALAB_MIRROR to the address of "
      "any Debian mirror. On Debian itself, `apt-get update` is enough.")
  endif()
  string(REGEX REPLACE "/$" "" mirror ${mirror})
  set(${result} ${mirror} PARENT_SCOPE)
endfunction()

# Leaves in FOLDER those parts of the archive that match the remaining arguments.
function(fetch_source folder archive checksum)
  string(SHA256 request "${checksum} ${ARGN}")
  if(EXISTS ${folder}/${request}.done)
    return()
  endif()
  message(STATUS "Fetching ${archive}")
  find_mirror(mirror)
  set(work ${folder}.partial)
  file(REMOVE_RECURSE ${folder} ${work})
  file(DOWNLOAD ${mirror}/pool/main/${archive} ${work}/archive STATUS status TLS_VERIFY ON)
  file(SHA256 ${work}/archive found)
  if(NOT found STREQUAL checksum)
    file(REMOVE_RECURSE ${work})
    message(FATAL_ERROR "${mirror} did not give ${archive} with its pinned checksum (${status}).")
  endif()
  list(TRANSFORM ARGN PREPEND "*/" OUTPUT_VARIABLE patterns)
  file(ARCHIVE_EXTRACT INPUT ${work}/archive DESTINATION ${work}/all PATTERNS ${patterns})
  # The patterns also match at greater depths, so they are applied again from the top folder.
  file(GLOB top ${work}/all/*)
  foreach(pattern IN LISTS ARGN)
    file(GLOB parts ${top}/${pattern})
    cmake_path(GET pattern PARENT_PATH parent)
    file(COPY ${parts} DESTINATION ${folder}/${parent})
  endforeach()
  file(REMOVE_RECURSE ${work})
  file(TOUCH ${folder}/${request}.done)
endfunction()

# Fetches a library and, unless this is run by `cmake -P`, makes library::NAME. Paths count from the
# top of the archive, and may have wildcards in their last part.
#   ARCHIVE   its place in Debian's pool, and its SHA-256
#   NOTICE    the files that hold its licence
#   KEEP      the other files and folders that are needed
#   HEADERS   folders for the include path
#   COMPILE   source files; a library of headers has none
#   DEFINE    macros for it and for its users
#   USES      libraries that it needs
function(pinned_library name)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "ARCHIVE;NOTICE;KEEP;HEADERS;COMPILE;DEFINE;USES")
  set(folder ${DELTALAB_SOURCES}/${name})
  fetch_source(${folder} ${_ARCHIVE} ${_NOTICE} ${_KEEP})
  if(CMAKE_SCRIPT_MODE_FILE)
    return()
  endif()

  list(TRANSFORM _HEADERS PREPEND ${folder}/)
  list(TRANSFORM _COMPILE PREPEND ${folder}/)
  set(scope INTERFACE)
  if(_COMPILE)
    set(scope PUBLIC)
    file(GLOB sources ${_COMPILE})
    add_library(pinned_${name} STATIC ${sources})
    target_compile_options(pinned_${name} PRIVATE -w)
    # As C++20, Clang 21 refuses fmt 10's own source.
    set_target_properties(pinned_${name} PROPERTIES CXX_STANDARD 17)
    target_include_directories(pinned_${name} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name})
  else()
    add_library(pinned_${name} INTERFACE)
  endif()
  target_include_directories(pinned_${name} SYSTEM ${scope} ${_HEADERS})
  target_compile_definitions(pinned_${name} ${scope} ${_DEFINE})
  target_link_libraries(pinned_${name} ${scope} ${_USES})
  add_library(library::${name} ALIAS pinned_${name})
  list(TRANSFORM _NOTICE PREPEND ${folder}/)
  add_notice(${name} ${_NOTICE})
endfunction()

# Builds for several targets may start at once.
file(LOCK ${DELTALAB_SOURCES} DIRECTORY GUARD PROCESS)
set(VEGA_FOLDER ${DELTALAB_SOURCES}/vega)
fetch_vega(${VEGA_FOLDER})
