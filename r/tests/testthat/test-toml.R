test_that("an experiment file is read as the program reads it", {
  local_lab()
  write_lines(c(
    "\ufeffseed = 0x10 # a comment with \"quotes\"\r",
    "participants = +1_0",
    "vocabulary . 'grid' = { rows = 2, columns = 2 }",
    "[phases.\"z.\\u00e4\"]",
    "[phases.a]",
    "test.noise = 1.5e-1",
    "immediate_repeats = false",
    "[data] # which a run passes over",
    "word = ['c:\\a#b', \"\\t\\\"\\\\\", '', \"\"\"\none \\\n  two\"\"\"\", '''it's''',  # more",
    "  \"\\U0001F600\",",
    "]",
    "[[sweep.together]]",
    "model.noise = [0.1]",
    "[[sweep.together]]",
    "\"procedure.cycles\" = [2]"
  ), "experiment.toml")
  command("run", "experiment.toml", "-o", "theirs")
  expect_identical(read_toml("experiment.toml"), read_record("theirs/run.json")$experiment)
})

test_that("a mistake in an experiment file is refused with its line", {
  local_lab()
  mistakes <- c(
    "noise = 0,5", "kind = oppenheim", "seed = 2", "file = \"C:\\data\"", "a = [1 2]", "[model",
    "kind = \u201coppenheim\u201d", "seed.a = 1", "a = \"open", "a ="
  )
  for (mistake in mistakes) {
    write_lines(c("seed = 1", mistake), "wrong.toml")
    expect_error(run("wrong.toml"), "^wrong.toml:2: this is not valid TOML", label = mistake)
  }
})
