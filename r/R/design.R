design <- function(norms = NULL, sets = NULL, size = NULL, ..., categories = NULL, pool = NULL,
                   pilot = NULL, participants = NULL, folder = NULL, force = FALSE,
                   threads = NULL) {
  to <- destination(folder, force, threads)
  changes <- Filter(function(change) length(change$value) > 0, c(
    argument_change(norms, "vocabulary.norms", "norms"),
    argument_change(sets, "design.sets", "sets"),
    argument_change(size, "design.size", "size"),
    argument_change(categories, "design.categories", "categories"),
    argument_change(pool, "design.pool", "pool"),
    argument_change(pilot_table(pilot), "design.pilot", "pilot"),
    argument_change(participants, "design.lists", "participants"),
    changes_from(list(...))
  ))
  request <- apply_changes(empty_section(), changes)
  check_request(request)
  options <- c(design.sets = "--sets", design.size = "--size")
  said <- call_with_changes("design", changes, to, options)
  finished(read_design(to$folder, request), said, to)
}

check_request <- function(request) {
  if (!all(c("sets", "size") %in% names(request[["design"]]))) {
    fail("design() needs `sets` and `size`: how many sets to choose, and how many words each has")
  }
  # Those who know the command's --match will try match =.
  for (name in names(request)) {
    key <- intersect(paste0(c("design.", "vocabulary."), name), names(declarations()))
    if (length(key) > 0) fail("unknown key '", name, "'; did you mean '", key[1], "'?")
  }
}

pilot_table <- function(pilot) {
  if (!inherits(pilot, "deltalab_result")) {
    return(pilot)
  }
  pilot[["pilot"]] %||% fail("`pilot` must be the result of fit() on naming times")
}

read_design <- function(folder, request) {
  file <- normalizePath(file.path(folder, "experiment.toml"))
  settings <- read_toml(file)
  is_verbatim <- isTRUE(settings[["output"]][["verbatim"]])
  settings$vocabulary <- own_vocabulary(settings$vocabulary, request, folder)
  classes <- column_classes(request)
  new_result(
    "deltalab_design", folder, read_tables(folder, is_verbatim, classes),
    record = read_record(file.path(folder, "design.json")),
    source = list(settings = settings, folder = absolute_path("."), file = file)
  )
}

# The design's experiment names its files relative to the design's folder, which may be temporary
# or be replaced. So each becomes what the user gave, or else the table that the program made.
own_vocabulary <- function(vocabulary, request, folder) {
  for (key in names(vocabulary)) {
    file <- vocabulary[[key]]
    if (!takes(c("vocabulary", key), "a file's name") || startsWith(file, "builtin:")) next
    vocabulary[[key]] <- if (file == "vocabulary.csv") {
      as_table(read_cells(file.path(folder, file), is_verbatim = FALSE), file)
    } else {
      request[["vocabulary"]][[key]] %||% request[["design"]][["categories"]]
    }
  }
  vocabulary
}
