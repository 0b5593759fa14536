# Named arguments as changes to an experiment. A change has the `path` of a key and its `value`.

changes_from <- function(keys, what = "the keys") {
  keys <- checked_entries(keys, what)
  paths <- lapply(names(keys), key_path)
  # The sweep comes last, because giving a key a value takes it out of the sweep.
  sweeps <- vapply(paths, function(path) path[1] == "sweep", TRUE)
  do.call(c, Map(changes_at, unname(keys), paths)[order(sweeps)])
}

# A section is changed key by key. Any other value is replaced whole.
changes_at <- function(value, path, label = dotted(path)) {
  if (path[1] == "sweep") {
    return(sweep_changes(value, path[-1]))
  }
  # A section with no keys may count by being there, as a phase or procedure.criterion does.
  is_whole_value <- length(value) == 0 || is.data.frame(value) || !has_entries(value, path)
  if (is_whole_value || !is_section(path)) {
    return(list(list(path = path, value = as_setting(value, path, label))))
  }
  entries <- checked_entries(value, dotted(path))
  paths <- lapply(names(entries), function(name) c(path, key_path(name)))
  do.call(c, Map(changes_at, unname(entries), paths))
}

# For an argument that stands for a key, and changes nothing when it is NULL.
argument_change <- function(value, key, argument) {
  if (!is.null(value)) changes_at(value, key_path(key), argument)
}

apply_changes <- function(settings, changes) {
  for (change in changes) {
    if (adds_nothing(change, settings)) next
    swept <- if (change$path[1] == "sweep") change$path[-1] else change$path
    if (!is.null(settings[["sweep"]])) {
      rest <- without_axis(settings[["sweep"]], dotted(swept))
      settings[["sweep"]] <- if (length(rest) > 0) rest
    }
    settings <- set_at(settings, change$path, change$value)
  }
  settings
}

# An empty list makes a section that is missing, and does not empty one that is there.
adds_nothing <- function(change, settings) {
  if (!identical(change$value, empty_section()) || !is_section(change$path)) {
    return(FALSE)
  }
  is_named_list(Reduce(function(node, name) as.list(node)[[name]], change$path, settings))
}
