# What each key of an experiment takes, as the program declares it. A key is held as a path, such
# as c("model", "noise"), because the names that users give to sets and groups may have dots.

declarations_by_program <- new.env()

# The column "values" of `deltalab keys`, by key. A key of several families has all its forms.
declarations <- function() {
  program <- deltalab_program()
  if (is.null(declarations_by_program[[program]])) {
    require_recent_program()
    rows <- strsplit(grep("^\\| `", call_program("keys")$output, value = TRUE), " | ", fixed = TRUE)
    keys <- gsub("[|` ]", "", vapply(rows, `[`, "", 1))
    forms <- split(vapply(rows, `[`, "", 2), keys)
    declarations_by_program[[program]] <- vapply(forms, paste, "", collapse = " or ")
  }
  declarations_by_program[[program]]
}

key_path <- function(key) {
  strsplit(sub("familiarization", "familiarisation", key, fixed = TRUE), ".", fixed = TRUE)[[1]]
}

# Each entry of these tables has keys of the experiment, in place of the experiment's own.
scopes <- c("phases", "groups", "fit.rivals")

# The key that `path` stands for: groups.old.model.width stands for model.width.
unscoped <- function(path) {
  depth <- if (path[1] == "fit") 2 else 1
  if (length(path) < depth + 2 || !dotted(path[seq_len(depth)]) %in% scopes) {
    return(path)
  }
  own <- path[-seq_len(depth + 1)]
  if (path[1] != "phases") {
    return(unscoped(own))
  }
  # A phase has the keys of one section without that section's name.
  keys <- paste0(names(declarations()), ".")
  is_known <- function(section) any(startsWith(keys, paste0(section, ".", own[1], ".")))
  c(Find(is_known, c("procedure", "training", "model")), own)
}

parent_key <- function(path) dotted(utils::head(unscoped(path), -1))

# In words, such as "a list of names". It is "" for what is not declared.
values_of <- function(path) {
  values <- declarations()[dotted(unscoped(path))]
  if (is.na(values)) "" else unname(values)
}

takes <- function(path, form) grepl(form, values_of(path), fixed = TRUE)

# Whether the names under `path` are keys, as under model, and not the user's own, as under
# procedure.sets. An unknown key counts as a section, and the program then says what is wrong.
is_section <- function(path) {
  if (parent_key(path) %in% scopes) {
    return(TRUE)
  }
  own <- unscoped(path)
  ancestors <- vapply(seq_along(own), function(depth) dotted(own[seq_len(depth)]), "")
  !any(ancestors %in% names(declarations()))
}

# R cannot tell a value from a list of one, so it is a list wherever it could not stand alone.
needs_list <- function(value, path) {
  if (endsWith(parent_key(path), "sets")) {
    return(TRUE)
  }
  forms <- if (is.character(value)) {
    c("text in quotes", "a file's name", quoted(value))
  } else {
    c("a whole number", "a number")
  }
  takes(path, "a list of") && !any(vapply(forms, takes, TRUE, path = path))
}
