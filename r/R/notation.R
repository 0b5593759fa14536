# Settings as JSON, for a file, and as TOML, for --set. The two differ in one sign.

as_json <- function(setting) notation(setting, ": ")

as_toml <- function(setting) notation(setting, " = ")

notation <- function(setting, assign) {
  if (is.data.frame(setting)) {
    return(table_json(setting))
  }
  if (!is.list(setting)) {
    return(switch(typeof(setting),
      character = quoted(setting),
      logical = tolower(setting),
      number_text(setting)
    ))
  }
  items <- vapply(setting, notation, "", assign)
  if (is.null(names(setting))) {
    return(paste0("[", paste(items, collapse = ", "), "]"))
  }
  paste0("{", paste0(quoted(names(setting)), assign, items, collapse = ", ", recycle0 = TRUE), "}")
}

quoted <- function(text) {
  text <- gsub("([\"\\\\])", "\\\\\\1", text)
  has_control <- grepl("[\001-\037\177]", text, useBytes = TRUE)
  for (code in if (any(has_control)) c(1:31, 127)) {
    escape <- sprintf("\\u%04x", code)
    text[has_control] <- gsub(intToUtf8(code), escape, text[has_control], fixed = TRUE)
  }
  paste0("\"", text, "\"", recycle0 = TRUE)
}
