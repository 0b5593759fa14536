test_that("a replication has the command's claims, and each experiment's result", {
  local_lab()
  command("replicate", "thomas-threshold", "-o", "theirs")
  result <- replicate("thomas-threshold", folder = "ours")
  expect_same_files("ours", "theirs", "claims.csv")
  expect_identical(result$claims$measured, read.csv("theirs/claims.csv")$measured)
  expect_identical(result$findings, "Verdicts on 7 claims: 7 hold, 0 fail, 0 not run.")
  expect_identical(drawn(result), data.frame(
    study = "thomas-threshold", basis = "as published", holds = 7L, fails = 0L, not_run = 0L
  ))
  first <- result$experiments[["thomas-threshold/first"]]
  expect_identical(quietly(run(first))$looking, first$looking)
})

test_that("keys and data frames change a study, whose experiments can then be rebuilt", {
  local_lab()
  result <- quietly(replicate(
    "thomas-minimal",
    stimuli = list(file = stimuli), model.learning_rate = 0, folder = "kept"
  ))
  expect_identical(unique(result$claims$basis), "changed")
  expect_true("fails" %in% result$claims$verdict)
  kept <- file.path("kept", names(result$experiments)[1])
  command("run", file.path(kept, "run.json"), "-o", "rebuilt")
  expect_same_files(kept, "rebuilt", "looking.csv")
  expect_error(replicate(character()), "by its name")
})

test_that("base::replicate's calls work as before, with or without the program", {
  withr::local_options(deltalab.program = "nowhere")
  expect_identical(withr::with_seed(1, replicate(10, rnorm(1))), withr::with_seed(1, rnorm(10)))
  count_calls <- function() {
    calls <- 0
    times <- function() {
      calls <<- calls + 10
      3
    }
    replicate(times(), calls <<- calls + 1)
  }
  expect_identical(count_calls(), c(11, 12, 13))
  data <- "the caller's"
  expect_identical(replicate(n = 2, expr = data), rep(data, 2))
  expect_identical(replicate(expr = 1:2, 2), matrix(c(1:2, 1:2), 2))
  expect_identical(replicate(data, n = 1, simplify = FALSE), list(data))
  expect_identical(replicate(2, "a", FALSE), list("a", "a"))
  expect_identical(replicate(0, stop("never")), list())
  expect_identical(replicate(2, replicate(2, data)), matrix(data, 2, 2))
  expect_identical(lapply(1:2, replicate, expr = 7), list(7, c(7, 7)))
})
