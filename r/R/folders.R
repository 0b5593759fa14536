# The folder that a result is written to.

manifest_of <- function(folder) file.path(folder, ".deltalab")

# The files that the program wrote, relative to `folder`.
written_files <- function(folder) chartr("\\", "/", whole_lines(manifest_of(folder)))

# Where and how a job writes. Without a folder of the user's, it gets a temporary one.
destination <- function(folder, force, threads) {
  if (!is.null(folder) && !(is_text(folder) && nzchar(folder))) {
    fail("`folder` must be the name of a folder")
  }
  if (!isTRUE(force) && !isFALSE(force)) fail("`force` must be TRUE or FALSE")
  if (!is.null(threads) && !(is.numeric(threads) && isTRUE(threads %in% 1:1024))) {
    fail("`threads` must be a whole number from 1 to 1024")
  }
  list(
    folder = path.expand(folder %||% tempfile("deltalab")), is_kept = !is.null(folder),
    force = force, threads = threads
  )
}

destination_options <- function(to) {
  c(
    paste0("--output=", to$folder), if (to$force) "--force",
    if (!is.null(to$threads)) c("--threads", number_text(to$threads))
  )
}

# The program spares the experiment file that it reads, but it reads a copy.
require_spared <- function(file, folder) {
  if (is.null(file) || !file.exists(file) || !file.exists(manifest_of(folder))) {
    return()
  }
  written <- file.path(absolute_path(folder), written_files(folder))
  if (absolute_path(file) %in% written) {
    fail(
      "'", file, "' is an input, and a new result in '", folder,
      "' would delete it; choose another folder"
    )
  }
}

# Calls `job(to, inputs)`, where `inputs` is a new folder inside the result's. Files that the job
# puts there stay with the result, which finds them by relative names.
# The program writes into a folder with files only to replace a result, so an empty one is feigned.
with_inputs_folder <- function(to, job) {
  manifest <- manifest_of(to$folder)
  require_room(to)
  candidates <- file.path(to$folder, paste0("inputs", c("", 2:1000)))
  inputs <- candidates[!file.exists(candidates)][1]
  ours <- Filter(Negate(file.exists), c(manifest, to$folder))
  on.exit(take_back(inputs, ours))
  if (!dir.create(inputs, recursive = TRUE, showWarnings = FALSE)) {
    fail("cannot write the results in '", to$folder, "'")
  }
  if (!file.exists(manifest)) write_lines(basename(manifest), manifest)
  to$force <- TRUE
  outcome <- job(to, inputs)
  on.exit()
  # Listed as the program's own, they go when the result is replaced.
  write_lines(file.path(basename(inputs), list.files(inputs)), manifest, "ab")
  outcome
}

# After a failure. The manifest and the folder, if they are `ours`, go unless they have been filled.
take_back <- function(inputs, ours) {
  unlink(inputs, recursive = TRUE, expand = FALSE)
  for (path in ours) {
    lists_itself <- utils::file_test("-f", path) && length(whole_lines(path)) == 1
    if (lists_itself || (dir.exists(path) && is_empty_folder(path))) {
      unlink(path, recursive = TRUE, expand = FALSE)
    }
  }
}

is_empty_folder <- function(folder) length(list.files(folder, all.files = TRUE, no.. = TRUE)) == 0

# The checks that the program leaves out once it is told to replace a result.
require_room <- function(to) {
  is_result <- file.exists(manifest_of(to$folder))
  if (!is_result && !is_empty_folder(to$folder)) {
    fail(
      "'", to$folder, "' already holds files, and they are not a deltalab result; ",
      "choose another folder"
    )
  }
  unfinished <- paste0(sub("[/\\\\]+$", "", to$folder), ".partial", c("", 2:9))
  if (!to$force && (is_result || any(file.exists(manifest_of(unfinished))))) {
    fail(
      "'", to$folder, "' already holds a result, or has an unfinished one; ",
      "choose another folder, or replace it with force = TRUE"
    )
  }
}
