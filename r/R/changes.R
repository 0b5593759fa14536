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
  is_entry <- dotted(utils::head(unscoped(path), -1)) %in% scopes
  if (is_entry || !is_section(path) || is.data.frame(value) || !has_entries(value, path)) {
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
    swept <- if (change$path[1] == "sweep") change$path[-1] else change$path
    if (!is.null(settings[["sweep"]])) {
      rest <- without_axis(settings[["sweep"]], dotted(swept))
      settings[["sweep"]] <- if (length(rest) > 0) rest
    }
    settings <- set_at(settings, change$path, change$value)
  }
  settings
}
