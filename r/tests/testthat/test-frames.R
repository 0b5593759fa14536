odd_words <- c("NA", "TRUE", "007", "1e3", "=x", "'=y", "-ing", "a,\"b\"", "B\u00e4r", "\u72ac")

name_list <- function(trials, ...) {
  words <- data.frame(word = unique(trials$word), category = "all")
  deltalab::run(
    vocabulary.categories = words, procedure = list(kind = "list", file = trials),
    participants = 1, seed = 1, ...
  )
}

test_that("a word comes back as the text that it was", {
  local_lab()
  for (verbatim in c(FALSE, TRUE)) {
    result <- quietly(name_list(data.frame(word = odd_words), output.verbatim = verbatim))
    expect_identical(result$trials$word, odd_words)
  }
  expect_identical(name_list(data.frame(word = c("1", "2")))$words$word, c("1", "2"))
})

test_that("the user's own columns keep their types", {
  local_lab()
  trials <- tibble::tibble(
    word = factor(c("pig", "cow", "hen"), c("unused", "pig", "hen", "cow")),
    code = c("1", "2", NA), primed = c(TRUE, NA, FALSE), day = as.Date("2024-02-28") + 0:2,
    rank = c(3L, NA, 1L), weight = c(0.5, -2, NA), level = factor(c("20", "10", "20")),
    unknown = NA_real_
  )
  expected <- as.data.frame(lapply(trials, function(x) if (is.factor(x)) as.character(x) else x))
  result <- name_list(trials)
  expect_identical(result$trials[names(trials)], expected)
  expect_identical(run(result)$trials, result$trials)
})

test_that("text in any encoding and locale arrives as UTF-8", {
  local_lab()
  words <- c("B\u00e4r", "L\u00f6we")
  expect_identical(name_list(data.frame(word = iconv(words, "UTF-8", "latin1")))$trials$word, words)
  unmarked <- vapply(lapply(words, charToRaw), rawToChar, "")
  result <- withr::with_locale(c(LC_CTYPE = "C"), name_list(data.frame(word = unmarked)))
  expect_identical(result$trials$word, words)
  broken <- rawToChar(as.raw(c(0x42, 0xe4, 0x72)))
  Encoding(broken) <- "bytes"
  expect_error(run(small, procedure.file = data.frame(word = broken)), "'word' has text in an unkn")
})

test_that("a matrix with row names is the same vocabulary as its file, to the last digit", {
  local_lab()
  wide <- unclass(table(norms$word, norms$feature)) / 3
  cells <- array(sprintf("%.17g", wide), dim(wide), dimnames(wide))
  write.csv(cells, "wide.csv", quote = FALSE)
  keys <- list(participants = 2, seed = 1, procedure.sets = categories)
  result <- run(keys, vocabulary.norms = wide, folder = "kept")
  expect_identical(result$trials, run(keys, vocabulary.norms = "wide.csv")$trials)
  expect_identical(max(result$record$experiment$vocabulary$norms[[2]]), 1 / 3)
})

test_that("stimuli and tlearn patterns can be data frames", {
  local_lab()
  write.csv(stimuli, "stimuli.csv", row.names = FALSE)
  named_rows <- `rownames<-`(stimuli, paste0("left.", 1:5))
  expect_identical(
    run(infants, stimuli.file = named_rows)$looking,
    run(infants, stimuli.file = "stimuli.csv")$looking
  )
  and <- data.frame(item = c("00", "01", "10", "11"), i1 = c(0, 0, 1, 1), i2 = c(0, 1, 0, 1))
  and$t1 <- and$i1 & and$i2
  outputs <- run(init("xor"), training.data = and, test.labels = NULL, participants = 2)$outputs
  expect_identical(outputs$item, and$item)
  expect_identical(outputs$target, c(0, 0, 0, 1))
  expect_identical(round(outputs$activation), c(0, 0, 0, 1))
})

test_that("swept data frames go by their names", {
  local_lab()
  lists <- list(short = categories[1:2, ], long = categories)
  result <- run(
    vocabulary.norms = norms, procedure.kind = "list", participants = 1, seed = 1,
    sweep = list(procedure.file = lists)
  )
  expect_identical(result$trials$procedure.file, rep(c("short", "long"), c(2, 9)))
})

test_that("what cannot be a table is refused by name", {
  local_lab()
  with_norms <- function(frame) run(vocabulary.norms = frame)
  expect_error(with_norms(data.frame(x = c(1, Inf))), "`vocabulary.norms`: the column 'x' is inf")
  expect_error(with_norms(tibble::tibble(x = list(1, 2))), "'x' must hold text")
  expect_error(with_norms(cbind(norms, norms)), "two columns are called 'word'")
  expect_error(run(small, model.noise = NA), "model.noise cannot be NA")
  expect_error(with_norms(norms[0, ]), "`vocabulary.norms`", class = "deltalab_error")
  expect_error(run(small, 3), "needs a name")
  expect_error(run(norms), "`experiment` must be")
})
