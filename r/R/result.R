# A result is a list of data frames and a few other fields, all in memory. Its attributes are
# "source", from which it can be run again, and "printed", which is what the command printed.

new_result <- function(class, folder, tables, record = NULL, source = NULL) {
  methods <- file.path(folder, "methods.txt")
  folder <- normalizePath(folder, winslash = "/")
  fields <- list(
    methods = if (!is.null(record) && file.exists(methods)) read_text(methods),
    record = record, report = file.path(folder, "report.html"), folder = folder
  )
  structure(c(tables, Filter(length, fields)), class = c(class, "deltalab_result"), source = source)
}

# The result of a run or a fit. `root` is the folder of the replication that it is part of, if any.
read_experiment <- function(folder, classes, root = folder) {
  file <- file.path(folder, "run.json")
  record <- read_record(file)
  is_fit <- is.null(record[["points"]])
  is_tlearn <- identical(record$parameters$model[["kind"]], "tlearn")
  texts <- c(if (is_fit) fit_text_columns, if (is_tlearn) tlearn_text_columns)
  tables <- read_tables(folder, isTRUE(record$parameters$output$verbatim), classes, texts, root)
  class <- if (is_fit) "deltalab_fit" else "deltalab_run"
  new_result(class, folder, tables, record, record_source(record, file))
}

# Adds what the program said, and gives its warnings.
finished <- function(result, said, to) {
  # The rest tells a user of the command which files to open.
  printed <- said$output[seq_len(max(which(startsWith(said$output, "Open "))) - 1)]
  result$findings <- findings_in(printed, result)
  result$notes <- said$notes
  result$warnings <- said$warnings
  attr(result, "printed") <- trimws(paste(printed, collapse = "\n"), whitespace = "\n")
  if (!to$is_kept) {
    # The report must stay, but a loop of runs should not fill the disk.
    unlink(list.files(to$folder, "^trials[.]csv$", full.names = TRUE, recursive = TRUE))
    result$folder <- NULL
  }
  for (text in said$warnings) warn(text)
  result
}

# The command indents its tables, and prints sentences at the margin.
findings_in <- function(printed, result) {
  sentences <- printed[grepl("^[^ ]", printed) & !endsWith(printed, ":")]
  if (inherits(result, "deltalab_replication")) utils::tail(sentences, 1) else sentences
}

# Each leads every table of a run.
swept_columns <- function(result) {
  swept_keys(result[["record"]][["experiment"]][["sweep"]])
}

# summary.csv has only the last phase.
summary_by_phase <- function(result) result[["phases"]] %||% result[["summary"]]
