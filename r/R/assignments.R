# `deltalab design` and `replicate` read no experiment file. Their keys go on the command line,
# and their data frames into CSV files.

# Runs the command. `options` names the keys that it takes as options of their own, not by --set.
call_with_changes <- function(command, changes, to, options, positional = NULL) {
  scratch <- tempfile("frames")
  dir.create(scratch)
  on.exit(unlink(scratch, recursive = TRUE))
  job <- function(to, inputs) {
    frames <- character()
    arguments <- lapply(changes, function(change) {
      folder <- if (is_kept_input(change)) inputs else scratch
      value <- map_tables(change$value, function(table) {
        file <- frame_file(table, length(frames) + 1)
        frames[[file]] <<- attr(table, "name")
        if (folder == scratch) table <- with_pictures_in(table, scratch)
        write_table(table, file.path(folder, file))
        absolute_path(file.path(folder, file))
      })
      assignment(dotted(change$path), value, options)
    })
    places <- vapply(arguments, paste, "", collapse = " ")
    arguments <- c(command, positional, unlist(arguments), destination_options(to))
    call_program(arguments, rewording(places, frames))
  }
  if (any(vapply(changes, is_kept_input, TRUE))) with_inputs_folder(to, job) else job(to, NULL)
}

# A design's experiment does not need the pool, the categories or the pilot again.
is_kept_input <- function(change) {
  change$path[1] != "design" && length(tables_in(change$value)) > 0
}

frame_file <- function(table, number) {
  paste0(gsub("[^A-Za-z0-9]+", "-", paste(attr(table, "name"), number), perl = TRUE), ".csv")
}

assignment <- function(key, value, options) {
  if (!key %in% names(options)) {
    return(c("--set", paste0(key, "=", as_toml(value))))
  }
  paste0(options[[key]], "=", if (is.character(value)) value else as_toml(value))
}

# The program looks for pictures beside the table that names them, and the user means the working
# directory. They are copied, since a whole path could end up in a design that is put on the web.
with_pictures_in <- function(table, folder) {
  table[] <- lapply(table, function(cells) {
    is_picture <- grepl("[.](png|jpe?g|gif|bmp|svg|webp|tiff?)$", cells, ignore.case = TRUE)
    if (any(is_picture)) cells[is_picture] <- vapply(cells[is_picture], carry_picture, "", folder)
    cells
  })
  table
}

# Returns the name by which the program finds the picture from `folder`.
carry_picture <- function(name, folder) {
  places <- native_path(chartr("\\", "/", c(name, file.path("pictures", name))))
  file <- places[file.exists(places)][1]
  if (is.na(file)) {
    return(name)
  }
  if (grepl("^([/~]|[A-Za-z]:)|[.][.]/", file)) {
    return(absolute_path(file))
  }
  dir.create(dirname(file.path(folder, file)), recursive = TRUE, showWarnings = FALSE)
  file.copy(file, file.path(folder, file))
  name
}
