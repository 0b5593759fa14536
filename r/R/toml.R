# Reading an experiment file, so that its keys can be taken away or replaced by data frames, which
# the command's --set cannot do. RcppTOML would sort the keys, and the order of phases, sets and
# swept keys changes the result.

toml_token <- paste(
  r"("""(?:\\.|[^\\])*?"{3,5})", r"('''.*?'{3,5})", r"("(?:\\.|[^"\\\n])*")", r"('[^'\n]*')",
  r"(#[^\n]*)", r"([\w+.-]+)", r"([^ \t])",
  sep = "|"
)

read_toml <- function(file) {
  reader <- toml_reader(file)
  settings <- empty_section()
  heading <- character()
  while (skip_blank_lines(reader) != "") {
    if (accept(reader, "[")) {
      is_array <- accept(reader, "[")
      heading <- read_key(reader)
      for (bracket in seq_len(1 + is_array)) expect(reader, "]")
      settings <- update_at(reader, settings, heading, function(old) {
        if (is_array) c(old, list(empty_section())) else old %||% empty_section()
      })
    } else {
      settings <- read_assignment(reader, settings, heading)
    }
    expect(reader, "\n")
  }
  settings
}

toml_reader <- function(file) {
  text <- read_text(file)
  if (!validUTF8(text)) fail("'", file, "' is not in UTF-8; save it in that encoding")
  text <- paste0(gsub("\r\n", "\n", sub("^\ufeff", "", text), fixed = TRUE), "\n")
  tokens <- regmatches(text, gregexpr(paste0("(?s)", toml_token), text, perl = TRUE))[[1]]
  list2env(list(file = file, tokens = c(tokens[!startsWith(tokens, "#")], ""), at = 1))
}

peek <- function(reader) reader$tokens[reader$at]

accept <- function(reader, token) {
  is_next <- peek(reader) == token
  reader$at <- reader$at + is_next
  is_next
}

expect <- function(reader, token) {
  if (!accept(reader, token)) reject_toml(reader)
}

skip_blank_lines <- function(reader) {
  while (accept(reader, "\n")) next
  peek(reader)
}

reject_toml <- function(reader, why = "text needs straight quotes, and numbers a decimal point") {
  before <- paste(reader$tokens[seq_len(reader$at - 1)], collapse = "")
  line <- 1 + nchar(gsub("[^\n]", "", before))
  fail(reader$file, ":", line, ": this is not valid TOML; ", why)
}

read_key <- function(reader) {
  path <- character()
  while (grepl("^([A-Za-z0-9_.-]|[\"'].)", peek(reader))) {
    is_quoted <- grepl("^[\"']", peek(reader))
    parts <- strsplit(peek(reader), ".", fixed = TRUE)[[1]]
    path <- c(path, if (is_quoted) unquoted(reader) else parts[nzchar(parts)])
    reader$at <- reader$at + 1
  }
  if (length(path) == 0) reject_toml(reader)
  path
}

read_assignment <- function(reader, section, heading = character()) {
  path <- c(heading, read_key(reader))
  expect(reader, "=")
  value <- read_value(reader)
  update_at(reader, section, path, function(old) {
    if (is.null(old)) value else reject_toml(reader, paste(dotted(path), "is given twice"))
  })
}

# A path through an array of tables leads into its last table.
update_at <- function(reader, node, path, update) {
  if (length(path) == 0) {
    return(update(node))
  }
  node <- node %||% empty_section()
  if (!is.list(node)) reject_toml(reader, paste(path[1], "is inside a key that has a value"))
  if (is.null(names(node))) {
    node[[length(node)]] <- update_at(reader, node[[length(node)]], path, update)
  } else {
    node[[path[1]]] <- update_at(reader, node[[path[1]]], path[-1], update)
  }
  node
}

read_value <- function(reader) {
  if (accept(reader, "[")) {
    return(read_items(reader, list(), "]", function(items) c(items, list(read_value(reader)))))
  }
  if (accept(reader, "{")) {
    return(read_items(reader, empty_section(), "}", function(keys) read_assignment(reader, keys)))
  }
  value <- if (grepl("^[\"'].", peek(reader))) unquoted(reader) else bare_value(peek(reader))
  if (is.na(value)) reject_toml(reader)
  reader$at <- reader$at + 1
  value
}

read_items <- function(reader, items, closing, add_item) {
  while (skip_blank_lines(reader) != closing) {
    items <- add_item(items)
    if (skip_blank_lines(reader) != closing) expect(reader, ",")
  }
  expect(reader, closing)
  items
}

# NA for anything but a logical or a number. No key takes a date or an infinity.
bare_value <- function(token) {
  digits <- gsub("_", "", token, fixed = TRUE)
  if (token %in% c("true", "false")) {
    token == "true"
  } else if (grepl("^[-+]?(0|[1-9][0-9]*)([.][0-9]+)?([eE][-+]?[0-9]+)?$", digits)) {
    # R's own reading of a decimal number can be off in the last bit.
    jsonlite::parse_json(sub("^[+]", "", digits))
  } else if (grepl("^0[xob]", digits)) {
    strtoi(substring(digits, 3), c(x = 16, o = 8, b = 2)[[substr(digits, 2, 2)]])
  } else {
    NA
  }
}

unquoted <- function(reader) {
  token <- peek(reader)
  marks <- if (grepl("^(\"\"\"|''')", token)) 3 else 1
  text <- sub("^\n", "", substr(token, marks + 1, nchar(token) - marks))
  if (startsWith(token, "'")) {
    return(text)
  }
  escapes <- gregexpr(r"(\\(u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|[ \t]*\n\s*|.))", text, perl = TRUE)
  meanings <- vapply(substring(regmatches(text, escapes)[[1]], 2), unescaped, "")
  if (anyNA(meanings)) reject_toml(reader, "write paths with forward slashes")
  regmatches(text, escapes) <- list(meanings)
  text
}

unescaped <- function(escape) {
  if (grepl("\n", escape, fixed = TRUE)) {
    return("")
  }
  if (nchar(escape) > 1) {
    return(intToUtf8(strtoi(substring(escape, 2), 16)))
  }
  c(b = "\b", t = "\t", n = "\n", f = "\f", r = "\r", "\"" = "\"", "\\" = "\\")[escape]
}
