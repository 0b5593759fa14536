test_that("a run gives the command's numbers and sentences", {
  local_lab()
  file <- init("blocked-cyclic")
  printed <- command("run", file, "-o", "theirs", "--set", "participants=4", "--set", "seed=7")
  result <- run(file, participants = 4, seed = 7, folder = "ours")
  expect_same_files("ours", "theirs", c("trials.csv", "summary.csv", "report.html", "run.json"))
  theirs <- read.csv("theirs/trials.csv", na.strings = "")
  columns <- c("word", "cycle", "boosts")
  expect_identical(result$trials[columns], theirs[columns])
  expect_identical(as.data.frame(result), result$trials)
  expect_identical(result$findings, strsplit(sub("\r?\n\r?\n.*", "", printed), "\r?\n")[[1]])
  expect_identical(charToRaw(result$methods), bytes("theirs/methods.txt"))
  expect_identical(bytes(result$report), bytes("theirs/report.html"))
  expect_output(print(result), sprintf("%.2f", result$summary$interference), fixed = TRUE)
})

test_that("a list, a result and a run.json are the same experiment", {
  local_lab()
  first <- run(small, seed = NULL, folder = "first")
  expect_identical(run(first)$trials, first$trials)
  expect_identical(run("first/run.json")$trials, first$trials)
  expect_identical(do.call(run, c(small[-2], seed = first$record$seed))$trials, first$trials)
})

test_that("keys change, the others stay, and NULL takes one away", {
  local_lab()
  first <- run(small, model = list(noise = 0.1, learning_rate = 0.5), training.until = "accurate")
  second <- run(first, model = c(noise = 0.2), training = list(until = NULL, epochs = 20))
  expect_identical(second$record$experiment$model, list(noise = 0.2, learning_rate = 0.5))
  expect_identical(second$participants$epochs, c(20, 20, 20))
})

test_that("sets are replaced whole, and one phase can be changed", {
  local_lab()
  sets <- split(categories$word, categories$category)
  first <- run(
    vocabulary.norms = norms, procedure.sets = sets, participants = 2, seed = 1,
    phases = list(b = list(), a = list(cycles = 2, test.noise = 0))
  )
  second <- run(first, procedure = list(sets = sets[1:2]), phases.a = list(cycles = 3))
  expect_setequal(second$sets$set, c("animals", "music"))
  expect_identical(second$cycles$phase, rep(c("b", "a"), c(6, 3)))
  expect_identical(second$record$experiment$phases$a$test$noise, 0L)
})

test_that("an empty list makes a section, and does not empty one", {
  local_lab()
  result <- suppressWarnings(run(
    infants,
    procedure = list(presentations = NULL, criterion = list()), model = list()
  ))
  expect_identical(result$record$parameters$procedure$criterion$max_trials, 14L)
  expect_identical(result$record$experiment$model$kind, "autoencoder")
})

test_that("one value is a list wherever the key needs a list", {
  local_lab()
  result <- run(
    vocabulary = list(norms = norms, words = "piano"), participants = 2, seed = 1,
    procedure = list(kind = "continuous", sets = list(a = c("horse", "pig")), lags = 1),
    procedure.fillers = "car", sweep = list(model.noise = 0.1)
  )
  expect_identical(result$trials$word[2], "car")
  expect_identical(result$record$experiment$vocabulary$words, list("piano"))
  expect_identical(result$summary$model.noise, 0.1)
  all <- run(result, vocabulary.words = "all", participants = c(named = 2))
  expect_identical(all$record$experiment$vocabulary$words, "all")
})

test_that("numbers arrive whole, whatever R's options", {
  local_lab()
  withr::local_options(OutDec = ",", digits = 3, scipen = -9)
  result <- run(small, seed = 2^53 - 1, model.noise = 0.1 + 0.2, training.max_epochs = 1e5)
  expect_identical(result$record$seed, 2^53 - 1)
  expect_identical(result$record$parameters$model$noise, 0.1 + 0.2)
  expect_identical(result$record$parameters$training$max_epochs, 100000L)
  expect_identical(run(result)$trials, result$trials)
  expect_type(result$trials$boosts, "double")
})

test_that("a sweep is extended, and a key that is given leaves it", {
  local_lab()
  rules <- data.frame(model.rule = c("squared-error", "cross-entropy"), model.threshold = 1:2)
  first <- run(small, sweep = list(together = rules, model = list(noise = c(from = 0, to = 1))))
  expect_identical(first$summary$model.rule, rep(rules$model.rule, each = 2))
  second <- run(
    first,
    sweep.procedure.immediate_repeats = c(TRUE, FALSE), model.threshold = 1, model.noise = 0
  )
  expect_identical(names(second$summary)[1:3], c(
    "model.rule", "procedure.immediate_repeats", "participants"
  ))
  expect_identical(second$summary$procedure.immediate_repeats, c(TRUE, FALSE, TRUE, FALSE))
  expect_identical(nrow(run(second, sweep = NULL)$summary), 1L)
})

test_that("a file that a key names is found from the working directory", {
  local_lab()
  write.csv(data.frame(word = c("pig", "horse")), "mine.csv", row.names = FALSE)
  result <- run(init("list"), procedure.file = "mine.csv", participants = 1)
  expect_identical(result$trials$word, c("pig", "horse"))
  file.create("music")
  sets <- c("music", "animals")
  named <- run(vocabulary.categories = categories, procedure.sets = sets, seed = 1)
  expect_identical(named$sets$set, sets)
  write.csv(data.frame(word = "pig"), "mine.csv", row.names = FALSE)
  expect_error(run(result), "has changed since this run", class = "deltalab_error")
})

test_that("moved inputs can be pointed to", {
  local_lab()
  first <- run(init("list"), participants = 1, folder = "result")
  file.rename("list", "moved")
  expect_error(run("result/run.json"), "say where it is with `inputs`")
  expect_identical(run("result/run.json", inputs = "moved")$trials, first$trials)
})
