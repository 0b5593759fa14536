test_that("a design is the command's, and goes into run()", {
  local_lab()
  command(
    "design", "--norms", "builtin:everyday.csv", "--sets", "2", "--size", "2", "--seed", "3",
    "--participants", "8", "--exclude", "car", "-o", "theirs"
  )
  ours <- design(
    "builtin:everyday.csv", 2, 2,
    seed = 3, participants = 8, design.exclude = "car", folder = "ours"
  )
  expect_same_files("ours", "theirs", c("lists.csv", "summary.csv", "experiment.toml"))
  expect_identical(run(ours, participants = 8)$trials$word, ours$lists$word)
  expect_match(ours$findings[1], "^Chose 2 sets of 2")
  expect_identical(drawn(ours)[[1]]$set, c("set1", "set2"))
})

test_that("the command runs a design of data frames, wherever it is moved", {
  local_lab()
  odd <- transform(norms, word = sub("pig", "'=p\u00efg", sub("van", "007", word)))
  materials <- quietly(design(odd, 3, 3, folder = "materials"))
  expect_setequal(materials$words$word, odd$word)
  file.rename("materials", "moved")
  command("run", "moved/experiment.toml", "-o", "theirs", "--set", "participants=6")
  quietly(run(materials, participants = 6, folder = "ours"))
  expect_same_files("ours", "theirs")
})

test_that("a run of a design can be rebuilt once the design's folder has gone", {
  local_lab()
  german <- data.frame(
    word = c("Pferd", "Kuh", "Auto", "Bus"), meaning = c("horse", "cow", "car", "bus"),
    category = rep(c("Tiere", "Verkehr"), each = 2)
  )
  for (words in list(categories, german)) {
    materials <- quietly(design(sets = 2, size = 2, categories = words))
    unlink(dirname(materials$report), recursive = TRUE)
    quietly(run(materials, participants = 4, folder = "kept", force = TRUE))
    command("run", "kept/run.json", "-o", "rebuilt", "--force")
    expect_same_files("kept", "rebuilt")
  }
})

test_that("a pool's pictures are found from the working directory", {
  local_lab()
  dir.create("drawings")
  pool <- data.frame(word = categories$word, picture = paste0("drawings/", 1:9, ".png"))
  for (row in 1:9) writeLines(pool$word[row], pool$picture[row])
  shown <- design(norms, 2, 2, pool = pool, folder = "materials")$familiarisation
  copies <- vapply(file.path("materials", shown$picture), readLines, "", USE.NAMES = FALSE)
  expect_identical(copies, shown$word)
  expect_match(shown$picture, "^drawings/")
})

test_that("a mistake names the argument and the row", {
  local_lab()
  wrong <- transform(norms, value = c(1, "many", rep(1, 16)))
  expect_error(design(wrong, 2, 2), "^data frame `norms`, row 2: ")
  expect_error(design(norms, 2, 2, model.nois = 1), "^unknown key 'model.nois'")
  expect_error(design(norms, 2, 2, match = "length"), "did you mean 'design.match'")
  expect_error(design(norms, 2), "needs `sets` and `size`")
})
