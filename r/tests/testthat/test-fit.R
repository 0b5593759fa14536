continuous <- list(
  seed = 1, vocabulary.categories = categories, fit.networks = 4,
  procedure = list(kind = "continuous", lags = c(2, 2))
)

test_that("a fit of a data frame is the command's fit of its file, and can be rebuilt", {
  local_lab()
  people <- people_from(continuous)
  write.csv(people, "people.csv", row.names = FALSE)
  run(continuous, participants = 1, folder = "experiment")
  command("fit", "experiment/run.json", "--data", "people.csv", "-o", "theirs")
  people <- transform(
    people,
    participant = sprintf("%03d", participant), correct = correct == 1, latency = rt, rt = NULL
  )
  fitted <- quietly(fit(continuous, people, columns = c(rt = "latency"), folder = "ours"))
  expect_equal(summary(fitted)$estimate, read.csv("theirs/fit.csv")$estimate)
  expect_identical(fitted$participants$participant, sprintf("%03d", 1:6))
  expect_match(fitted$notes, "Read 54 trials of 6 participants", all = FALSE)
  expect_identical(drawn(fitted)[[1]], fitted$positions)
  command("fit", "ours/run.json", "-o", "rebuilt")
  expect_same_files("ours", "rebuilt", c("fit.csv", "trials.csv"))
  expect_error(run(fitted), "does not have the fitted values")
})

test_that("a logical column can choose rows, and groups are plotted apart", {
  local_lab()
  people <- people_from(continuous)
  people <- rbind(people, transform(people, participant = participant + 6, rt = rt + trial^2))
  people$included <- people$participant > 2
  columns <- list(keep = list(included = TRUE), group = list(early = 3:7, late = 8:12))
  fitted <- quietly(fit(continuous, people, columns = columns))
  expect_identical(fitted$participants$participant, as.character(3:12))
  expect_identical(drawn(fitted)[[2]]$group, c("early", "late"))
})

test_that("a fit recovers the link, and is the pilot of a design", {
  local_lab()
  materials <- design(norms, 3, 3, procedure.cycles = 3)
  expect_warning(
    fitted <- quietly(fit(materials, people_from(materials), fit.networks = 4, folder = "pilot")),
    "Words repeat",
    class = "deltalab_warning"
  )
  expect_equal(fitted$summary$ms_per_boost, 20, tolerance = 0.1)
  expect_output(print(fitted), "Warning: Words repeat")
  expect_identical(drawn(fitted)[[1]], fitted$conditions)
  main <- design(norms, 3, 3, pilot = fitted)
  expect_identical(main$power, design(norms, 3, 3, pilot = "pilot")$power)
  expect_identical(drawn(main)[[2]], main$power)
  expect_error(design(norms, 3, 3, pilot = materials), "must be the result of fit")
})

test_that("infants' groups each get a value within the range given", {
  local_lab()
  looking <- run(infants)$trials
  fitted <- suppressWarnings(quietly(fit(
    infants, looking,
    groups = NULL, fit.networks = 16, free_by_group = list(model.learning_rate = c(0.05, 0.9))
  )))
  rates <- fitted$fit[fitted$fit$parameter == "model.learning_rate", ]
  expect_identical(rates$group, c("young", "old"))
  expect_lt(rates$estimate[1], rates$estimate[2])
  expect_identical(range(fitted$profile$value), c(0.05, 0.9))
  expect_identical(sum(vapply(drawn(fitted), nrow, 1L)), nrow(fitted$means))
  expect_error(fit(infants, looking, free = list(model.momentum = 1)), "`free` must be keys")
})
