test_that("the option comes before the variable, and that before the PATH", {
  local_lab()
  program <- deltalab_program()
  copies <- file.path(normalizePath(".", "/"), c("option", "variable", "path"), basename(program))
  for (copy in copies) {
    dir.create(dirname(copy))
    file.create(copy)
    Sys.chmod(copy, "755")
  }
  withr::local_path(dirname(copies[3]))
  withr::local_envvar(DELTALAB_PROGRAM = copies[2])
  withr::local_options(deltalab.program = dirname(copies[1]))
  expect_identical(deltalab_program(), copies[1])
  options(deltalab.program = NULL)
  expect_identical(deltalab_program(), copies[2])
  Sys.unsetenv("DELTALAB_PROGRAM")
  expect_identical(deltalab_program(), copies[3])
})

test_that("without the program, the error says how to get it", {
  withr::local_options(deltalab.program = "nowhere")
  expect_null(deltalab_program(required = FALSE))
  expect_error(run(small), "is 'nowhere'.*unpack deltalab-.*options\\(deltalab.program")
  expect_match(how_to_get(c(sysname = "Darwin", machine = "arm64")), "-macos-arm64.tar.gz")
  expect_match(how_to_get(c(sysname = "Windows", machine = "x86-64")), "-windows-x64.zip")
})

test_that("errors, warnings and notes become R's, and name no temporary file", {
  local_lab()
  expect_error(
    run(small, model.nois = 1), "^unknown key 'model.nois'; did you mean 'model.noise'",
    class = "deltalab_error"
  )
  expect_error(
    run(vocabulary.norms = norms, procedure.sets = list(a = c("pig", "hors"), b = c("car", "van"))),
    "^data frame `vocabulary.norms` lacks .*'hors'"
  )
  expect_warning(
    run(small, model.kind = "oppenheim", training.max_epochs = 5), "^training.max_epochs has no",
    class = "deltalab_warning"
  )
  expect_message(
    run(small, sweep.vocabulary.synthetic.shared = 2:3), "^skipped 1 of 2",
    class = "deltalab_note"
  )
})

test_that("leaving a call, as an interrupt does, stops the program", {
  local_lab()
  long_run <- function() {
    run(
      small,
      participants = 1e8, sweep.vocabulary.synthetic.shared = 2:3, output.trials = FALSE,
      threads = 1, folder = "long"
    )
  }
  children <- function() length(ps::ps_children(ps::ps_handle()))
  before <- children()
  during <- NULL
  # The note about the impossible point comes while the program runs.
  withRestarts(
    withCallingHandlers(long_run(), deltalab_note = function(note) {
      during <<- children()
      invokeRestart("leave")
    }),
    leave = function() NULL
  )
  expect_identical(c(during, children()), before + c(1L, 0L))
  expect_false(dir.exists("long"))
})

test_that("init lists the templates, and overwrites nothing", {
  local_lab()
  listed <- init()
  expect_identical(listed$kind[match(c("xor", "seip-noise"), listed$template)], c(
    "experiment", "study"
  ))
  expect_identical(init("seip-noise", "study"), "study")
  writeLines("mine", init("xor"))
  expect_error(init("xor"), class = "deltalab_error")
  expect_identical(readLines("xor/experiment.toml"), "mine")
})
