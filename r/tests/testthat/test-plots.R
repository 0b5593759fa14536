test_that("each procedure gets its own figure", {
  local_lab()
  blocked <- run(small)
  expect_identical(drawn(blocked), list(blocked$curves))
  continuous <- run(small, procedure = list(kind = "continuous", cycles = NULL, lags = c(2, 2)))
  expect_identical(drawn(continuous), list(continuous$positions))
  listed <- run(
    vocabulary.norms = norms, procedure = list(kind = "list", file = categories[1]), seed = 1
  )
  expect_identical(drawn(listed), list(listed$sequence))
  primed <- run(listed, procedure.file = data.frame(word = c("pig", "horse"), condition = 1:2))
  expect_identical(drawn(primed), list(primed$conditions))
  learner <- run(init("xor"), participants = 2)
  expect_identical(drawn(learner), list(learner$error_curve))
})

test_that("sweep points and phases are never pooled", {
  local_lab()
  result <- run(
    small,
    phases = list(first = list(), second = list(ageing = 5)),
    sweep = list(model.noise = c(0.01, 0.1), model.kind = c("seip-extended", "seip-modified"))
  )
  expect_identical(drawn(result), list(result$phases))
  expect_identical(drawn(result, "mu"), list(result$phases))
  expect_error(drawn(result, "speed"), "must be one of .*interference")
  effects <- subset(summary(result), measure == "interference")
  expect_identical(effects$phase, rep(c("first", "second"), 4))
  expect_identical(effects$model.noise, rep(c(0.01, 0.1), each = 4))
  expect_identical(effects$upper, result$phases$interference_upper)
  expect_output(print(result), "last phase alone")
})

test_that("groups of infants are never pooled", {
  local_lab()
  result <- run(infants)
  test <- drawn(result)[[2]]
  expect_identical(nrow(test), 2L * 2L * 3L)
  expect_identical(
    test$looking[test$group == "old" & test$stage == "final" & test$item == "N"],
    result$summary$old_looking_at_N
  )
  swept <- run(infants, sweep.model.momentum = c(0, 0.9), procedure.preferences.new = c("N", "C"))
  expect_identical(drawn(swept)[[1]]$group, rep(c("young", "old"), 2))
})

test_that("rows that would hide each other are refused, and the device is left as it was", {
  withr::local_pdf(NULL)
  before <- par("mfrow", "mar", "mgp", "cex")
  rows <- data.frame(x = 1, y = 1:2, group = c("a", "b"))
  expect_error(draw_charts(list(chart(rows, "x", "y", "", "", ""))), "several rows")
  draw_charts(list(chart(rows, "x", "y", "", "", "", panels = "group")))
  expect_identical(par("mfrow", "mar", "mgp", "cex"), before)
})
