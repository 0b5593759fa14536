# R's values as settings. A setting is one number, text or logical; an unnamed list of settings; a
# named list of them, which is a section; or a data frame that as_table() has checked.

empty_section <- function() structure(list(), names = character())

is_named_list <- function(value) is.list(value) && !is.data.frame(value) && !is.null(names(value))

# `label` is the argument that the user gave the value as.
as_setting <- function(value, path, label = dotted(path)) {
  if (is.null(value)) {
    return(NULL)
  }
  if (is.data.frame(value) || is.matrix(value)) {
    return(as_table(value, paste0("data frame `", label, "`")))
  }
  if (has_entries(value, path)) {
    return(section_setting(value, path))
  }
  if (!is.list(value)) {
    return(vector_setting(value, path))
  }
  lapply(unname(value), function(item) {
    if (length(item) == 1 && is.atomic(item)) scalars(item, path)[[1]] else as_setting(item, path)
  })
}

# The names of a vector count only where the key takes names: quantile(x, 0.5) is just a number.
has_entries <- function(value, path) {
  takes_names <- is_section(path) || takes(path, "a table of keys")
  if (!is.list(value)) {
    return(takes_names && !is.null(names(value)))
  }
  !is.null(names(value)) || (takes_names && length(value) == 0)
}

section_setting <- function(value, path) {
  section <- empty_section()
  entries <- checked_entries(value, dotted(path))
  for (name in names(entries)) {
    own <- if (is_section(path)) key_path(name) else name
    for (change in changes_at(entries[[name]], c(path, own))) {
      section <- set_at(section, change$path[-seq_along(path)], change$value)
    }
  }
  section
}

checked_entries <- function(value, what) {
  if (inherits(value, "deltalab_result")) fail(what, " cannot be a result; give one of its tables")
  entries <- as.list(value)
  keys <- names(entries) %||% character(length(entries))
  if (anyNA(keys) || !all(nzchar(keys))) fail("every entry of ", what, " needs a name")
  if (anyDuplicated(keys)) fail("'", keys[anyDuplicated(keys)], "' is given twice in ", what)
  names(entries) <- as_utf8(keys, what)
  entries
}

vector_setting <- function(value, path) {
  items <- scalars(value, path)
  is_list <- length(items) != 1 || inherits(value, "AsIs") || needs_list(items[[1]], path)
  if (is_list) items else located_file(items[[1]], path)
}

scalars <- function(value, path) {
  cells <- plain_vector(value, dotted(path))
  if (anyNA(cells)) fail(dotted(path), " cannot be NA; NULL takes a key away")
  # Every other list is of words or numbers.
  if (dotted(path) == "data.file") lapply(cells, located_file, path) else as.list(cells)
}

# As with the command's --set, a file is looked for in the working directory first.
located_file <- function(name, path) {
  if (!is.character(name) || !takes(path, "a file's name") || takes(path, quoted(name))) {
    return(name)
  }
  native <- native_path(name)
  if (!file.exists(paste0(native, if (dotted(path) == "model.project") ".cf"))) {
    return(name)
  }
  file.path(sub("/$", "", absolute_path(dirname(native))), as_utf8(basename(native), dotted(path)))
}

# R's file functions refuse text that is marked as UTF-8 if the locale cannot express it.
native_path <- function(path) {
  if (.Platform$OS.type == "unix") Encoding(path) <- "unknown"
  path
}

# NULL takes the key away, and with it any section of keys that this leaves empty.
set_at <- function(section, path, value, above = character()) {
  if (!is_named_list(section)) section <- empty_section()
  here <- c(above, path[1])
  if (length(path) > 1) {
    inner <- set_at(section[[path[1]]], path[-1], value, here)
    is_entry <- dotted(above) %in% scopes && path[1] %in% names(section)
    value <- if (length(inner) > 0 || is_entry) inner
  }
  section[[path[1]]] <- value
  section
}

# Applies `action` to each data frame of the settings, and puts what it returns in its place.
map_tables <- function(setting, action) {
  if (is.data.frame(setting)) {
    return(action(setting))
  }
  if (is.list(setting)) setting[] <- lapply(setting, map_tables, action)
  setting
}

tables_in <- function(setting) {
  if (is.data.frame(setting)) {
    return(list(setting))
  }
  if (is.list(setting)) do.call(c, lapply(unname(setting), tables_in))
}
