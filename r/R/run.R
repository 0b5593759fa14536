# run() and fit(), which take an experiment.

run <- function(experiment = NULL, ..., folder = NULL, force = FALSE, threads = NULL,
                inputs = NULL) {
  if (inherits(experiment, "deltalab_fit")) {
    fail(
      "a fit's experiment does not have the fitted values; run the experiment that you fitted, ",
      "with the estimates as keys"
    )
  }
  to <- destination(folder, force, threads)
  do_experiment("run", changed_source(source_of(experiment), changes_from(list(...)), inputs), to)
}

fit <- function(experiment = NULL, data = NULL, free = NULL, ..., free_by_group = NULL,
                columns = NULL, folder = NULL, force = FALSE, threads = NULL, inputs = NULL) {
  if (!is.null(data) && !is.data.frame(data) && !is.character(data)) {
    fail(
      "`data` must be one data frame, or the names of files. Join several data frames with ",
      "rbind(), and give keys of [data] as `columns`"
    )
  }
  to <- destination(folder, force, threads)
  changes <- c(
    changes_from(list(...)),
    argument_change(columns, "data", "columns"),
    argument_change(data, "data.file", "data"),
    argument_change(free_keys(free, "free"), "fit.free", "free"),
    argument_change(free_keys(free_by_group, "free_by_group"), "fit.free_by_group", "free_by_group")
  )
  do_experiment("fit", changed_source(source_of(experiment), changes, inputs), to)
}

# Each as "KEY" or "KEY=LOW:HIGH".
free_keys <- function(free, argument) {
  keys <- names(free) %||% character(length(free))
  unlist(Map(function(key, value) {
    if (!nzchar(key) && is.character(value)) {
      return(value)
    }
    if (!nzchar(key) || !is.numeric(value) || length(value) != 2) {
      fail("`", argument, "` must be keys, or a list of ranges such as list(test.noise = c(0, 1))")
    }
    paste0(key, "=", paste(number_text(value), collapse = ":"))
  }, keys, free), use.names = FALSE)
}

do_experiment <- function(command, source, to) {
  require_spared(source$file, to$folder)
  request <- tempfile("experiment", fileext = ".json")
  on.exit(unlink(request))
  write_source(source, request)
  said <- call_program(c(command, request, destination_options(to)), rewording(request))
  result <- read_experiment(to$folder, column_classes(source$settings))
  # Unlike the record's, these data frames still know their dates and logicals.
  source$settings$seed <- result$record$seed
  source$checks <- attr(result, "source")$checks
  attr(result, "source") <- source
  finished(result, said, to)
}
