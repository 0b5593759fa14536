# Charts of people's data beside what each predictor makes of them.

plot.deltalab_fit <- function(x, ...) {
  is_of_infants <- "looking" %in% names(x[["means"]])
  draw_charts(if (is_of_infants) looking_fit_charts(x) else naming_fit_charts(x), ...)
}

naming_fit_charts <- function(fit) {
  has_groups <- !is.null(fit[["groups"]])
  times <- function(data, x, xlab) {
    # The columns before `source` say which trials a row is of.
    labels <- names(data)[seq_len(match("source", names(data), nomatch = 1) - 1)]
    chart(
      data, x, "rt", if (has_groups) "All groups together" else "People and model", xlab,
      "Naming time (ms)", "source", setdiff(labels, x),
      note = "95% intervals of people's means"
    )
  }
  conditions <- fit[["conditions"]]
  has_cycles <- !all(is.na(conditions[["cycle"]]))
  list(
    if (has_cycles) times(conditions, "cycle", "Cycle"),
    if (!has_cycles) times(fit[["positions"]], "ordinal_position", "Position in the set"),
    if (!has_cycles) times(conditions, "condition", "Condition"),
    group_chart(fit)
  )
}

group_chart <- function(fit) {
  slopes <- fit[["slopes"]]
  chart(
    rows_where(fit[["groups"]], "predictor", "position"), "group", "slope", "Slope of each group",
    "Group", slopes$unit[slopes$predictor == "position"],
    reference = 0, note = "95% intervals over people"
  )
}

looking_fit_charts <- function(fit) {
  means <- fit[["means"]]
  looking <- function(rows, x, title, xlab, panels) {
    chart(
      means[rows, ], x, "looking", title, xlab, "Looking (s)", "source", panels,
      note = "95% intervals of infants' means"
    )
  }
  by_trial <- !is.na(means$trial)
  labels <- setdiff(names(means)[seq_len(match("trial", names(means)) - 1)], "source")
  list(
    looking(by_trial, "trial", "Infants and model", "Trial", c(labels, "item")),
    looking(!by_trial, "item", "Infants and model", "Item", labels)
  )
}
