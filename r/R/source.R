# A source is an experiment with what is needed to find its files:
#   settings  its keys
#   folder    where its file names start
#   file      the file that it came from, if any
#   checks    the checksums and arithmetic of an earlier run, which the program verifies

source_of <- function(experiment) {
  if (inherits(experiment, "deltalab_result")) {
    return(attr(experiment, "source") %||% fail(
      "a replication is not one experiment; give one of its $experiments"
    ))
  }
  if (is_text(experiment)) {
    return(file_source(experiment))
  }
  if (is.data.frame(experiment) || !(is.null(experiment) || is.list(experiment))) {
    fail(
      "`experiment` must be a file's name, a list or an earlier result. Give a data frame by ",
      "name, as in data = or vocabulary.norms ="
    )
  }
  settings <- apply_changes(empty_section(), changes_from(experiment, "`experiment`"))
  list(settings = settings, folder = absolute_path("."))
}

file_source <- function(file) {
  if (dir.exists(file)) fail("'", file, "' is a folder; name the experiment.toml or run.json in it")
  if (!file.exists(file)) fail("there is no file '", file, "'; init() writes one to start from")
  if (grepl("[.](csv|tsv|xlsx|cf)$", file, ignore.case = TRUE)) {
    fail("'", file, "' is not an experiment file; init() writes one, which can then name it")
  }
  if (grepl("[.]json$", file, ignore.case = TRUE)) {
    return(record_source(read_record(file), file))
  }
  list(
    settings = read_toml(file), folder = absolute_path(dirname(file)), file = normalizePath(file)
  )
}

read_record <- function(file) {
  record <- tryCatch(jsonlite::parse_json(read_text(file)), error = function(cause) NULL)
  if (!is_named_list(record)) fail("'", file, "' is not the run.json of a deltalab result")
  with_tables(record)
}

with_tables <- function(json) {
  if ("$columns" %in% names(json)) {
    return(table_from_json(json))
  }
  if (is.list(json)) json[] <- lapply(json, with_tables)
  json
}

record_source <- function(record, file) {
  if (!is_named_list(record[["experiment"]]) || !identical(record[["format"]], 1L)) {
    fail("'", file, "' is not the run.json of a result that this version of deltalab can repeat")
  }
  folder <- file.path(dirname(file), native_path(record[["input_folder"]] %||% "."))
  list(
    settings = record[["experiment"]],
    folder = as_utf8(normalizePath(folder, winslash = "/", mustWork = FALSE), "a file's name"),
    checks = record[intersect(c("inputs", "arithmetic"), names(record))]
  )
}

changed_source <- function(source, changes, inputs) {
  source$settings <- apply_changes(source$settings, changes)
  if (!is.null(inputs)) {
    if (!is_text(inputs) || !dir.exists(inputs)) fail("`inputs` must be the name of a folder")
    source$folder <- absolute_path(inputs)
  }
  source
}

# The program takes this as it takes a run.json, the one kind of file that can hold data frames.
write_source <- function(source, file) {
  classes <- column_classes(source$settings)
  settings <- with_numeric_choices(source$settings, names(classes)[classes == "logical"])
  record <- list(format = 1, experiment = settings, input_folder = source$folder)
  write_lines(as_json(c(record, source$checks)), file)
}

# The program gets logical `columns` as 1 and 0, so keys that choose rows by them must say the same.
with_numeric_choices <- function(section, columns) {
  for (key in names(Filter(is_named_list, section))) {
    if (key %in% c("keep", "drop", "only")) {
      chosen <- intersect(names(section[[key]]), columns)
      numeric <- rapply(section[[key]][chosen], as.integer, "logical", how = "replace")
      section[[key]][chosen] <- numeric
    } else {
      section[[key]] <- with_numeric_choices(section[[key]], columns)
    }
  }
  section
}
