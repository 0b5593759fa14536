# Running the program, without a shell.

# Returns the lines of `output`, and the `notes` and `warnings`, all passed through `reword`.
# Notes become messages as they come, so that a misread table can be noticed before a long fit
# ends. Warnings are left to the caller, who first has a result to secure.
call_program <- function(arguments, reword = identity) {
  streams <- c(output = tempfile("output"), remarks = tempfile("remarks"))
  process <- start_program(arguments, streams)
  on.exit({
    stop_program(process)
    unlink(streams)
  })
  shown <- 0
  repeat {
    process$wait(200)
    ended <- !process$is_alive()
    remarks <- parse_remarks(whole_lines(streams[["remarks"]]), reword)
    for (note in remarks$notes[seq_along(remarks$notes) > shown]) inform(note)
    shown <- length(remarks$notes)
    if (ended) break
  }
  require_success(process$get_exit_status(), remarks)
  c(list(output = reword(whole_lines(streams[["output"]]))), remarks[c("notes", "warnings")])
}

start_program <- function(arguments, streams) {
  program <- deltalab_program()
  arguments <- as_utf8(arguments, "an argument")
  # Unmarked text reaches the program as the bytes that it is, whatever the locale.
  if (.Platform$OS.type == "unix") Encoding(arguments) <- "unknown"
  tryCatch(
    processx::process$new(
      program, arguments,
      stdout = streams[["output"]], stderr = streams[["remarks"]], windows_hide_window = TRUE
    ),
    error = function(cause) {
      fail("'", program, "' cannot be started: ", conditionMessage(cause), "\n", how_to_get())
    }
  )
}

# Asked first, the program leaves a checkpoint from which the same call resumes.
stop_program <- function(process) {
  if (!process$is_alive()) {
    return()
  }
  on.exit(process$kill())
  process$interrupt()
  process$wait(2000)
}

require_success <- function(status, remarks) {
  if (status == 0) {
    return()
  }
  for (text in remarks$warnings) warn(text)
  if (length(remarks$errors) == 0) fail("deltalab stopped with the exit status ", status)
  fail(paste(remarks$errors, collapse = "\n"))
}

# A last line that the program is still writing is left out.
whole_lines <- function(file) {
  strsplit(sub("[^\n]*$", "", read_text(file)), "\r?\n")[[1]]
}

# A line without a label goes on with the remark before it.
parse_remarks <- function(lines, reword) {
  is_labelled <- grepl("^(note|data|warning|error|internal error|interrupted): ", lines)
  remarks <- unname(vapply(split(lines, cumsum(is_labelled)), paste, "", collapse = "\n"))
  kinds <- sub(": .*", "", remarks)
  texts <- reword(sub("^(note|data|warning|error): ", "", remarks))
  list(
    notes = texts[kinds %in% c("note", "data")],
    warnings = texts[kinds == "warning"],
    errors = texts[!kinds %in% c("note", "data", "warning")]
  )
}
