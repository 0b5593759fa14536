# print(), summary() and as.data.frame() of results.

print.deltalab_result <- function(x, ...) {
  if (is.null(attr(x, "printed"))) {
    print(summary(x), ...)
  } else {
    lines <- strsplit(attr(x, "printed"), "\n", fixed = TRUE)[[1]]
    for (line in lines) if (startsWith(line, " ")) writeLines(line) else write_wrapped(line)
  }
  if (length(swept_columns(x)) > 0 && !is.null(x[["phases"]]) && !is.null(attr(x, "printed"))) {
    write_wrapped("That table is of the last phase alone. summary() has every phase.")
  }
  writeLines("")
  for (text in x[["warnings"]]) write_wrapped("Warning: ", text)
  write_wrapped("Tables: ", toString(names(Filter(is.data.frame, unclass(x)))))
  if (!is.null(x[["folder"]])) writeLines(paste("Folder:", x[["folder"]]))
  invisible(x)
}

write_wrapped <- function(...) writeLines(strwrap(paste0(...), getOption("width"), exdent = 2))

summary.deltalab_result <- function(object, ...) {
  wide <- summary_by_phase(object)
  keys <- intersect(c(swept_columns(object), "phase"), names(wide))
  measures <- measures_of(wide, keys)
  column <- function(ending) {
    cells <- lapply(paste0(measures, ending), function(name) wide[[name]] %||% rep(NA, nrow(wide)))
    as.double(do.call(rbind, cells))
  }
  long <- wide[rep(seq_len(nrow(wide)), each = length(measures)), keys, drop = FALSE]
  long$measure <- rep(measures, nrow(wide))
  long[c("estimate", "sd", "lower", "upper")] <- lapply(c("", "_sd", "_lower", "_upper"), column)
  long <- long[!is.na(long$estimate), ]
  rownames(long) <- NULL
  long
}

measures_of <- function(wide, keys) {
  columns <- setdiff(names(Filter(is.numeric, wide)), keys)
  setdiff(columns, outer(columns, c("_sd", "_lower", "_upper"), paste0))
}

summary.deltalab_fit <- function(object, ...) object[["fit"]]

summary.deltalab_replication <- function(object, ...) {
  claims <- object[["claims"]]
  studies <- claims[!duplicated(claims$study), c("study", "basis")]
  for (verdict in c("holds", "fails", "not run")) {
    judged <- match(claims$study[claims$verdict == verdict], studies$study)
    studies[[sub(" ", "_", verdict)]] <- tabulate(judged, nrow(studies))
  }
  rownames(studies) <- NULL
  studies
}

as.data.frame.deltalab_result <- function(x, ...) {
  x[["trials"]] %||% x[["lists"]] %||% x[["claims"]] %||% fail(
    "this result has no trials, since output.trials is FALSE; summary() gives its measures"
  )
}
