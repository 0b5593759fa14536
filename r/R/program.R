# Finding the program.

deltalab_program <- function(required = TRUE) {
  chosen <- c(
    "The option deltalab.program" = getOption("deltalab.program", "")[1],
    "The environment variable DELTALAB_PROGRAM" = Sys.getenv("DELTALAB_PROGRAM")
  )
  chosen <- chosen[nzchar(chosen)]
  places <- if (length(chosen) > 0) chosen[[1]] else c(Sys.which("deltalab"), usual_folders())
  found <- programs_at(places[nzchar(places)])
  if (length(found) > 0) {
    return(normalizePath(found[[1]], winslash = "/"))
  }
  if (!required) {
    return(NULL)
  }
  if (length(chosen) > 0) {
    fail(names(chosen)[1], " is '", chosen[[1]], "', and the program is not there.\n", how_to_get())
  }
  fail("This package needs the program deltalab, and did not find it.\n", how_to_get())
}

# Each place is the program, or the folder that holds it.
programs_at <- function(places) {
  name <- if (.Platform$OS.type == "windows") "deltalab.exe" else "deltalab"
  files <- ifelse(dir.exists(places), file.path(places, name), places)
  files[utils::file_test("-f", files)]
}

# Where pip and people put programs. RStudio on a Mac has few of these on its PATH.
usual_folders <- function() {
  if (.Platform$OS.type == "windows") {
    roots <- chartr("\\", "/", Sys.getenv(c("USERPROFILE", "APPDATA", "LOCALAPPDATA")))
    inside <- c(".local/bin", "Python/Python*/Scripts", "Programs/Python/Python*/Scripts")
    return(Sys.glob(file.path(roots, inside)))
  }
  Sys.glob(c(
    "~/.local/bin", "~/bin", "/opt/homebrew/bin", "/usr/local/bin", "~/Library/Python/*/bin",
    "/Library/Frameworks/Python.framework/Versions/*/bin"
  ))
}

how_to_get <- function(system = Sys.info()) {
  is_arm <- grepl("arm|aarch", system[["machine"]], ignore.case = TRUE)
  processor <- if (is_arm) "arm64" else "x64"
  ending <- switch(system[["sysname"]],
    Windows = "windows-x64.zip",
    Darwin = paste0("macos-", processor, ".tar.gz"),
    paste0("linux-", processor, ".tar.gz")
  )
  paste0(
    "To get it, unpack deltalab-", package_release(), "-", ending, " from deltalab's release.\n",
    "Then name the folder that holds the program, here or in your .Rprofile:\n",
    "  options(deltalab.program = \"path/to/that/folder\")\n",
    "The program also comes with the Python wheel. docs/install.md in the source has the details."
  )
}

package_release <- function() getNamespaceVersion("deltalab")[[1]]

# An older program lacks keys that the help describes, and some of its results have been corrected.
require_recent_program <- function() {
  answer <- call_program("--version")$output[1]
  version <- numeric_version(sub("^deltalab ", "", answer), strict = FALSE)
  if (is.na(version) || version < package_release()) {
    fail(
      "This package needs deltalab ", package_release(), " or later, and '", deltalab_program(),
      "' says that it is '", answer, "'.\n", how_to_get()
    )
  }
}
