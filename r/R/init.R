init <- function(template = NULL, folder = template) {
  if (is.null(template)) {
    return(templates())
  }
  if (!is_text(template) || !is_text(folder)) fail("`template` and `folder` must each be one name")
  folder <- path.expand(folder)
  call_program(c("init", "--", template, folder), rewording())
  is_study <- file.exists(file.path(folder, "study.toml"))
  if (is_study) folder else file.path(folder, "experiment.toml")
}

templates <- function() {
  lines <- call_program("init")$output
  is_study <- cumsum(startsWith(lines, "Studies")) > 0
  is_listed <- startsWith(lines, "  ")
  data.frame(
    template = sub("^ +([^ ]+).*", "\\1", lines[is_listed]),
    kind = ifelse(is_study[is_listed], "study", "experiment"),
    about = sub("^ +[^ ]+ +", "", lines[is_listed])
  )
}
