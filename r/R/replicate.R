replicate <- function(..., norms = NULL, data = NULL, folder = NULL, force = FALSE,
                      threads = NULL) {
  if (is_for_base(...)) {
    return(base_replicate(parent.frame(), ...))
  }
  to <- destination(folder, force, threads)
  arguments <- list(...)
  is_key <- nzchar(names(arguments) %||% character(length(arguments)))
  changes <- c(
    changes_from(arguments[is_key]),
    argument_change(norms, "vocabulary.norms", "norms"),
    argument_change(data, if (is_named_list(data)) "data" else "data.file", "data")
  )
  for (change in changes) {
    if (is.null(change$value)) fail("replicate() cannot take away the key ", dotted(change$path))
  }
  # Unlike the keys of these names, the options reach only the studies that ask for them.
  options <- c(
    vocabulary.norms = if (!is.null(norms)) "--norms",
    data.file = if (!is.null(data) && !is_named_list(data)) "--data"
  )
  said <- call_with_changes("replicate", changes, to, options, study_names(arguments[!is_key]))
  finished(read_replication(to$folder, column_classes(changes)), said, to)
}

# Attaching the package masks base::replicate, whose calls must go on working. This evaluates only
# what would be base's `n`, and never its `expr`.
is_for_base <- function(...) {
  given <- ...names() %||% character(...length())
  unnamed <- which(is.na(given) | !nzchar(given))
  if (any(given %in% c("n", "expr", "simplify"))) {
    return(TRUE)
  }
  if (length(unnamed) == 0) {
    return(FALSE)
  }
  first <- ...elt(unnamed[1])
  is.numeric(first) || is.logical(first)
}

base_replicate <- function(caller, n, expr, simplify = "array") {
  do.call(base::replicate, list(n, substitute(expr), simplify), envir = caller)
}

study_names <- function(arguments) {
  studies <- unlist(lapply(arguments, function(names) as.list(as.vector(names))), recursive = FALSE)
  # An empty selection must not run every study.
  if (!all(vapply(studies, is_text, TRUE)) || any(lengths(arguments) == 0)) {
    fail("a study must be given by its name or its folder; init() lists the names")
  }
  sub("^-", "./-", path.expand(as.character(studies)))
}

read_replication <- function(folder, classes) {
  written <- written_files(folder)
  names <- sub("/run.json$", "", grep("/run.json$", written, value = TRUE))
  experiments <- lapply(file.path(folder, native_path(names)), function(own) {
    read_experiment(own, classes, root = folder)
  })
  names(experiments) <- names
  result <- new_result("deltalab_replication", folder, read_tables(folder))
  result$experiments <- experiments
  result
}
