# All example data in these tests are model-written.

# Skips the test if there is no program, and otherwise gives it an empty working directory.
local_lab <- function(test = parent.frame()) {
  testthat::skip_if(is.null(deltalab::deltalab_program(required = FALSE)), "there is no program")
  withr::local_dir(withr::local_tempdir(.local_envir = test), .local_envir = test)
}

quietly <- function(code) suppressMessages(code, classes = "deltalab_note")

# The command itself, as a user would call it in a terminal.
command <- function(...) processx::run(deltalab::deltalab_program(), c(...))$stdout

bytes <- function(file) readBin(file, "raw", file.size(file))

expect_same_files <- function(first, second, files = c("trials.csv", "summary.csv")) {
  for (file in files) {
    testthat::expect_identical(bytes(file.path(first, file)), bytes(file.path(second, file)))
  }
}

small <- list(
  participants = 3, seed = 1, procedure = list(cycles = 2),
  vocabulary.synthetic = list(groups = 3, words_per_group = 3, features = 3, shared = 1)
)

categories <- data.frame(
  word = c("horse", "pig", "sheep", "car", "van", "bus", "drum", "guitar", "piano"),
  category = rep(c("animals", "vehicles", "music"), each = 3)
)

norms <- data.frame(
  word = rep(categories$word, 2),
  feature = c(categories$category, paste0("is_", categories$word)),
  value = 1
)

stimuli <- data.frame(
  item = c("first", "second", "C", "U", "N"),
  phase = rep(c("familiarisation", "test"), c(2, 3)),
  f1 = c(1, 0, 1, 1, 1), f2 = c(1, 1, 1, 0, 0), f3 = c(0, 1, 0, 1, 0), f4 = c(0, 0, 0, 0, 1)
)

infants <- list(
  participants = 12, seed = 1, stimuli.file = stimuli, model.kind = "autoencoder",
  procedure = list(presentations = 8),
  groups = list(young = list(model.learning_rate = 0.1), old = list(model.learning_rate = 0.5))
)

# Naming times that are 500 ms and 20 ms a boost, with a little noise.
people_from <- function(experiment) {
  trials <- deltalab::run(experiment, participants = 6)$trials
  trials$rt <- 500 + 20 * trials$boosts + withr::with_seed(1, stats::rnorm(nrow(trials), 0, 5))
  kept <- c("participant", "trial", "block", "condition", "cycle", "word", "set", "rt", "correct")
  trials[setdiff(intersect(kept, names(trials)), if ("block" %in% names(trials)) "set")]
}

# The rows that plot() drew.
drawn <- function(result, ...) withr::with_pdf(NULL, plot(result, ...))
