# The program's CSV files as data frames. CSV has no types, and a word may look like a number, so
# a column's name decides where it can.

text_columns <- c(
  "word", "words", "response", "error_type", "set", "mixed_set", "far_set", "nearest_set", "other",
  "condition", "origin", "weak", "picture", "spoken_name", "phase", "part", "item", "group", "list",
  "stage", "feature", "contrast", "preference", "measure", "parameter", "predictor", "baseline",
  "source", "rival", "outcome", "study", "claim", "note"
)
fit_text_columns <- c("participant", "session")
tlearn_text_columns <- c("target", "kind", "name", "role", "layer", "from")
integer_columns <- c(
  "participant", "participants", "trial", "block", "cycle", "trial_in_cycle", "trial_in_block",
  "ordinal_position", "lag", "perseveration_lag", "filler", "correct", "scored", "identified",
  "epoch", "count", "infants", "node", "to"
)
# The program fills these itself, whatever class the user's column of that name had.
measure_columns <- c(integer_columns, "rt", "looking", "boosts", "activation")

# The classes that the columns of the user's data frames had, by name.
column_classes <- function(settings) unlist(lapply(tables_in(settings), attr, "classes"))

# Only the files that the manifest in `root` lists, since the user may have added others.
read_tables <- function(folder, is_verbatim = FALSE, classes = NULL, texts = NULL, root = folder) {
  written <- file.path(root, native_path(written_files(root)))
  files <- written[endsWith(written, ".csv") & written == file.path(folder, basename(written))]
  # A design's copies of its inputs are not results.
  files <- files[!basename(files) %in% c("categories.csv", "vocabulary.csv")]
  names(files) <- sub("[.]csv$", "", basename(files))
  Map(function(file, name) {
    typed_table(read_cells(file, is_verbatim), name, classes, c(text_columns, texts))
  }, files, names(files))
}

# All as text, without the apostrophes that guard against spreadsheets.
read_cells <- function(file, is_verbatim) {
  rows <- utils::read.csv(
    file,
    header = FALSE, colClasses = "character", na.strings = character(), encoding = "UTF-8",
    blank.lines.skip = FALSE
  )
  columns <- if (is_verbatim) as.list(rows) else lapply(rows, unguarded)
  names(columns) <- vapply(columns, `[`, "", 1)
  list2DF(lapply(columns, function(cells) replace(cells, !nzchar(cells), NA)[-1]))
}

unguarded <- function(cells) {
  guarded <- which(startsWith(cells, "'"))
  if (length(guarded) > 0) cells[guarded] <- sub("^'('*[-=+@\t\r])", "\\1", cells[guarded])
  cells
}

typed_table <- function(table, name, classes, texts) {
  if (name == "outputs") texts <- setdiff(texts, "target")
  if (name == "patterns") texts <- c(texts, "example")
  classes <- c(if (name %in% c("trials", "lists")) classes, declared_logicals())
  # A contrast may have any name, and is known for a number by its interval.
  is_typed <- !names(table) %in% texts | paste0(names(table), "_lower") %in% names(table)
  columns <- as.list(table)
  columns[is_typed] <- Map(as_class, columns[is_typed], classes_of(names(table), classes)[is_typed])
  list2DF(columns)
}

# NA if the cells must tell. The program may have put a prefix before the user's name for a column.
classes_of <- function(columns, given) {
  unprefixed <- sub("^(list|pool|data)_", "", columns)
  classes <- given[match(ifelse(columns %in% names(given), columns, unprefixed), names(given))]
  classes[columns %in% measure_columns] <- NA
  replace(classes, columns %in% integer_columns, "integer")
}

# For the columns of swept keys.
declared_logicals <- function() {
  keys <- declarations()
  replace(keys[keys == "true or false"], TRUE, "logical")
}

# Cells that do not fit the class stay text, so that nothing is lost.
as_class <- function(cells, class) {
  if (class %in% c("character", "factor", "ordered", "integer64")) {
    return(cells)
  }
  values <- unique(cells[!is.na(cells)])
  for (reader in cell_readers[c(intersect(class, names(cell_readers)), "numeric")]) {
    if (all(grepl(reader$pattern, values, perl = TRUE))) {
      return(reader$read(cells))
    }
  }
  cells
}

cell_readers <- list(
  logical = list(pattern = "^(0|1|true|false)$", read = function(x) x == "1" | x == "true"),
  Date = list(pattern = "^\\d{4}-\\d\\d-\\d\\d$", read = function(x) as.Date(x, "%Y-%m-%d")),
  integer = list(pattern = "^-?(0|[1-9]\\d{0,8})$", read = as.integer),
  # Not 007 or 1e3, which neither the program nor R writes for a number, nor a long identifier.
  numeric = list(pattern = "^-?((0|[1-9]\\d{0,15})([.]\\d+)?(e[-+]\\d+)?|inf)$", read = as.double)
)
