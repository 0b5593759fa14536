# R's conditions, and the program's messages in the words of an R user.

fail <- function(...) stop(errorCondition(paste0(...), class = "deltalab_error"))

warn <- function(text) warning(warningCondition(text, class = "deltalab_warning"))

inform <- function(text) {
  note <- simpleMessage(paste0(text, "\n"))
  class(note) <- c("deltalab_note", class(note))
  message(note)
}

arguments_for_options <- c(
  "--force" = "force = TRUE", "--free-by-group" = "`free_by_group`", "--free" = "`free`",
  "--data" = "`data`", "--norms" = "`norms`", "--inputs" = "`inputs`", "--threads" = "`threads`",
  "--sets" = "`sets`", "--size" = "`size`", "--pool" = "`pool`", "--pilot" = "`pilot`",
  "--categories" = "`categories`", "--participants" = "`participants`", "--seed" = "`seed`",
  "--vectors" = "vocabulary.vectors", "--similarity" = "vocabulary.similarity",
  "--procedure" = "procedure.kind", "--spread" = "procedure.spread", "--far" = "design.far",
  "--within" = "design.within", "--match" = "design.match", "--where" = "design.where",
  "--include" = "design.include", "--exclude" = "design.exclude", "--fillers" = "design.fillers",
  "--distinct" = "design.distinct", "--max-cosine" = "design.max_cosine"
)

# Makes a function that rewords messages. `places` are where the program may say that a mistake
# is, and mean nothing to the user. `frames` has the name of the data frame in each file.
rewording <- function(places = character(), frames = character()) {
  function(texts) {
    for (place in places) texts <- gsub(paste0(place, ": "), "", texts, fixed = TRUE)
    for (file in names(frames)) texts <- name_frame(texts, file, frames[[file]])
    for (option in names(arguments_for_options)) {
      pattern <- paste0("(?<![\\w'-])", option, "(?![\\w-])")
      texts <- gsub(pattern, arguments_for_options[[option]], texts, perl = TRUE)
    }
    texts <- gsub("-o results", "folder = \"results\"", texts, fixed = TRUE)
    gsub("(?<![\\w'-])--set ", "", texts, perl = TRUE)
  }
}

# The header is the file's first line, so a row's number is one less than its line's.
name_frame <- function(texts, file, name) {
  about <- grepl(file, texts, fixed = TRUE)
  own <- gsub(paste0(file, ":([0-9]+)"), paste0(file, ", line \\1"), texts[about])
  own <- gsub(", line 1:", ":", own, fixed = TRUE)
  lines <- gregexpr("\\bline [0-9]+", own)
  regmatches(own, lines) <- lapply(regmatches(own, lines), function(found) {
    sprintf("row %d", as.integer(substring(found, 6)) - 1L)
  })
  texts[about] <- gsub(file, name, own, fixed = TRUE)
  texts
}
