# The section [sweep], whose entries are whole keys, each with its values: an axis.

is_range <- function(value) any(c("from", "to") %in% names(value))

# `path` is the part of the key after "sweep".
sweep_changes <- function(value, path) {
  if (is.null(value)) {
    return(list(list(path = c("sweep", if (length(path) > 0) dotted(path)), value = NULL)))
  }
  if (length(path) == 0 && is.data.frame(value)) {
    fail("sweep must be a list. To run each row of a data frame, give it as sweep.together")
  }
  axes <- sweep_axes(value, path)
  lapply(names(axes), function(key) list(path = c("sweep", key), value = axes[[key]]))
}

sweep_axes <- function(value, path) {
  if (identical(path, "together")) {
    groups <- if (is.null(names(value))) value else list(value)
    return(list(together = lapply(groups, sweep_axes, character())))
  }
  if (length(path) > 0 && (!is_named_list(value) || is_range(value) || !is_section(path))) {
    return(structure(list(sweep_axis(value, path)), names = dotted(path)))
  }
  entries <- checked_entries(value, "sweep")
  paths <- lapply(names(entries), function(name) c(path, key_path(name)))
  do.call(c, Map(sweep_axes, unname(entries), paths))
}

# In the results, a swept data frame goes by its name in the list.
sweep_axis <- function(values, path) {
  if (is.null(values)) {
    return(NULL)
  }
  if (is_range(values)) {
    return(lapply(as.list(values), function(end) scalars(end, "sweep")[[1]]))
  }
  if (is.data.frame(values)) values <- list(values)
  labels <- names(values) %||% character(length(values))
  labels <- ifelse(nzchar(labels), labels, paste("data frame", seq_along(values)))
  lapply(seq_along(values), function(at) {
    value <- values[[at]]
    if (is.data.frame(value)) as_table(value, labels[at]) else as_setting(value, path)
  })
}

# A file may write an axis as "model.noise", as noise under model, or under together.
without_axis <- function(sweep, key) {
  if (!is_named_list(sweep)) {
    return(Filter(length, lapply(sweep, without_axis, key)))
  }
  sweep[[key]] <- NULL
  for (name in names(sweep)) {
    is_nested <- startsWith(key, paste0(name, ".")) && is_named_list(sweep[[name]])
    if (!is_nested && name != "together") next
    rest <- without_axis(sweep[[name]], if (is_nested) substring(key, nchar(name) + 2) else key)
    sweep[[name]] <- if (length(rest) > 0) rest
  }
  sweep
}

# In the order of the columns that they add to every table.
swept_keys <- function(sweep, above = character()) {
  keys <- lapply(names(sweep), function(name) {
    axis <- sweep[[name]]
    if (name == "together") {
      return(lapply(if (is_named_list(axis)) list(axis) else axis, swept_keys))
    }
    path <- c(above, key_path(name))
    if (is_named_list(axis) && !is_range(axis)) swept_keys(axis, path) else dotted(path)
  })
  as.character(unlist(keys))
}
