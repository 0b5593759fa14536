test_that("the command rebuilds a kept run of data frames, wherever it is moved", {
  local_lab()
  folder <- "it's $HOME; \u00e4 & \"x\""
  if (.Platform$OS.type == "windows") folder <- gsub("\"", "", folder)
  run(vocabulary.norms = norms, procedure.sets = categories, seed = 1, folder = folder)
  file.rename(folder, "moved")
  command("run", "moved/run.json", "-o", "rebuilt")
  expect_same_files("moved", "rebuilt", list.files("moved"))
})

test_that("a result is replaced only with force, and the user's files stay", {
  local_lab()
  run(small, folder = "kept")
  writeLines("x\n1", "kept/mine.csv")
  expect_error(run(small, folder = "kept"), "replace it with force = TRUE")
  result <- run(small, participants = 2, folder = "kept", force = TRUE)
  expect_identical(readLines("kept/mine.csv"), c("x", "1"))
  expect_identical(result$participants$participant, 1:2)
  expect_null(result$mine)
})

test_that("a folder that is no result is never written to", {
  local_lab()
  dir.create("thesis")
  writeLines("mine", "thesis/trials.csv")
  expect_error(run(small, folder = "thesis", force = TRUE), "not a deltalab result")
  expect_error(design(norms, 2, 2, folder = "thesis", force = TRUE), "not a deltalab result")
  expect_error(design(norms, 2, 2, folder = "thesis/trials.csv"), "cannot write")
  expect_identical(list.files("thesis", all.files = TRUE, no.. = TRUE), "trials.csv")
  expect_identical(readLines("thesis/trials.csv"), "mine")
})

test_that("a run does not replace the design that it comes from", {
  local_lab()
  materials <- design(norms, 2, 2, folder = "materials")
  expect_error(run(materials, folder = "materials", force = TRUE), "would delete it")
  expect_error(run("materials/experiment.toml", folder = "materials", force = TRUE), "would delete")
  expect_true(file.exists("materials/lists.csv"))
})

test_that("a design that fails leaves things as they were, and one that replaces tidies up", {
  local_lab()
  expect_error(design(norms, 9, 9, folder = "materials"), class = "deltalab_error")
  expect_identical(list.files(all.files = TRUE, no.. = TRUE), character())
  design(norms, 2, 2, folder = "materials")
  before <- tools::md5sum(list.files("materials", recursive = TRUE, full.names = TRUE))
  expect_error(design(norms, 2, 2, folder = "materials"), "force = TRUE")
  expect_error(design(norms, 9, 9, folder = "materials", force = TRUE), class = "deltalab_error")
  expect_identical(tools::md5sum(names(before)), before)
  design(norms, 3, 2, folder = "materials", force = TRUE)
  expect_length(list.files("materials", "^inputs"), 1)
})
