# Text and numbers as the program reads them, whatever R's locale and options.

`%||%` <- function(value, fallback) if (is.null(value)) fallback else value

is_text <- function(value) is.character(value) && length(value) == 1 && !is.na(value)

dotted <- function(path) paste(path, collapse = ".")

# `what` names the text in an error.
as_utf8 <- function(text, what) {
  text <- as.character(text)
  is_latin1 <- Encoding(text) == "latin1"
  text[is_latin1] <- enc2utf8(text[is_latin1])
  if (!l10n_info()[["UTF-8"]]) {
    # What the locale cannot explain, as in the locale C, may be UTF-8 already.
    converted <- iconv(text, "", "UTF-8")
    is_native <- Encoding(text) == "unknown" & !is.na(converted)
    text[is_native] <- converted[is_native]
  }
  if (!all(validUTF8(text))) {
    fail(
      what, " has text in an unknown encoding: '",
      iconv(text[!validUTF8(text)][1], "UTF-8", "UTF-8", sub = "byte"),
      "'. Name the encoding when you read it, as in read.csv(fileEncoding = \"windows-1252\")"
    )
  }
  Encoding(text) <- "UTF-8"
  text
}

is_whole <- function(numbers) numbers == round(numbers) & abs(numbers) <= 2^53

# Short where that loses nothing. Missing numbers stay NA.
number_text <- function(numbers) {
  text <- rep(NA_character_, length(numbers))
  known <- as.double(numbers[!is.na(numbers)])
  short <- sprintf(c("%.15g", "%.0f")[1 + is_whole(known)], known)
  text[!is.na(numbers)] <- ifelse(as.double(short) == known, short, sprintf("%.17g", known))
  text
}

read_text <- function(file) {
  text <- rawToChar(readBin(file, "raw", file.size(file)))
  Encoding(text) <- "UTF-8"
  text
}

write_lines <- function(lines, file, mode = "wb") {
  connection <- file(file, mode)
  on.exit(close(connection))
  writeLines(lines, connection, useBytes = TRUE)
}

absolute_path <- function(path) as_utf8(normalizePath(path, winslash = "/"), "a file's name")
