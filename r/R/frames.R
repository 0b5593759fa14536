# The user's data frames as the program's tables.

# A data frame of text, numbers and logicals. Its attribute "name" is what messages call it, and
# "classes" has the class that each column had.
as_table <- function(frame, name) {
  if (is.matrix(frame)) frame <- as.data.frame(unclass(frame), stringsAsFactors = FALSE)
  if (ncol(frame) == 0) fail(name, " has no columns")
  headings <- as_utf8(ifelse(is.na(names(frame)), "", names(frame)), name)
  repeated <- headings[duplicated(headings) & nzchar(headings)]
  if (length(repeated) > 0) fail(name, ": two columns are called '", repeated[1], "'; rename one")
  columns <- Map(plain_vector, as.list(frame), paste0(name, ": the column '", headings, "'"))
  names(columns) <- headings
  # Beside a column of text, row names are mostly what rbind() and split() left behind.
  labels <- attr(frame, "row.names")
  if (is.character(labels) && !any(vapply(columns, is.character, TRUE))) {
    columns <- c(list(as_utf8(labels, name)), columns)
  }
  # As in a file, a row with nothing in it does not count.
  is_filled <- Reduce(`|`, lapply(columns, function(cells) !is.na(cells) & nzchar(cells)))
  classes <- vapply(as.list(frame), function(cells) setdiff(class(cells), "AsIs")[1], "")
  names(classes) <- headings
  structure(list2DF(lapply(columns, `[`, is_filled)), name = name, classes = classes)
}

# Text, finite numbers or logicals, with no attributes. `what` names the vector in an error.
plain_vector <- function(cells, what) {
  if (inherits(cells, "POSIXt")) cells <- format(cells, "%Y-%m-%dT%H:%M:%OS3%z")
  if (inherits(cells, "difftime")) cells <- as.double(cells, units = "secs")
  if (inherits(cells, c("factor", "Date", "integer64"))) cells <- as.character(cells)
  if (!typeof(cells) %in% c("character", "double", "integer", "logical") || NCOL(cells) > 1) {
    fail(what, " must hold text, numbers or logicals, and not a ", class(cells)[1])
  }
  attributes(cells) <- NULL
  if (any(is.infinite(cells))) fail(what, " is infinite at place ", which(is.infinite(cells))[1])
  if (is.character(cells)) as_utf8(cells, what) else cells
}

# A table as run.json holds it.
table_json <- function(table) {
  columns <- vapply(seq_along(table), function(at) column_json(table[[at]], names(table)[at]), "")
  paste0(
    "{\"$name\": ", quoted(attr(table, "name")),
    ", \"$columns\": [", paste(columns, collapse = ", "), "]}"
  )
}

column_json <- function(cells, name) {
  if (is.character(cells)) {
    type <- "text"
    cells <- quoted(replace(cells, is.na(cells), ""))
  } else {
    type <- if (all(is_whole(cells), na.rm = TRUE)) "integer" else "real"
    cells <- replace(number_text(cells), is.na(cells), "null")
  }
  paste0(
    "{\"name\": ", quoted(name), ", \"type\": \"", type,
    "\", \"cells\": [", paste(cells, collapse = ","), "]}"
  )
}

table_from_json <- function(json) {
  columns <- lapply(json[["$columns"]], function(column) {
    cells <- column[["cells"]]
    cells[lengths(cells) == 0] <- NA
    if (column[["type"]] == "text") as.character(unlist(cells)) else as.double(unlist(cells))
  })
  names(columns) <- vapply(json[["$columns"]], `[[`, "", "name")
  classes <- vapply(columns, class, "")
  structure(list2DF(columns), name = json[["$name"]], classes = classes)
}

write_table <- function(table, file) {
  columns <- lapply(unname(as.list(table)), csv_cells)
  header <- paste(csv_cells(names(table)), collapse = ",")
  write_lines(c(header, do.call(paste, c(columns, sep = ","))), file)
}

# The program takes one apostrophe off text that looks like a guarded formula, so that gets two.
csv_cells <- function(cells) {
  text <- if (is.character(cells)) {
    guarded <- sub("^('+[-=+@\t\r])", "'\\1", cells)
    paste0("\"", gsub("\"", "\"\"", guarded, fixed = TRUE), "\"", recycle0 = TRUE)
  } else {
    number_text(cells)
  }
  replace(text, is.na(cells), "")
}
