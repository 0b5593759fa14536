# Which charts a result gets. Each draws rows of one of the program's tables as they are.

# `series` and `panels` name columns, and those that are absent or empty are passed over. A line is
# broken where `piece` changes. NULL if there is nothing to draw.
chart <- function(data, x, y, title, xlab, ylab, series = NULL, panels = NULL, piece = NULL,
                  reference = NULL, note = simulation_note, log = "") {
  if (is.null(data) || all(is.na(data[[y]]))) {
    return(NULL)
  }
  filled <- function(columns) Filter(function(name) !all(is.na(data[[name]])), columns)
  list(
    data = data, x = x, y = y, title = title, xlab = xlab, ylab = ylab, series = filled(series),
    panels = filled(panels), piece = piece, reference = reference, note = note, log = log
  )
}

simulation_note <- "95% intervals: the simulation's precision"
boosts_label <- "Naming time (boosts)"
measure_labels <- c(
  interference = "Interference (boosts)", slope = "Slope (boosts a position)",
  boosts = boosts_label, accuracy = "Share correct", error = "RMS error",
  share = "Share of looking", shift_index = "Shift index", difference = "Difference in looking",
  looking = "Looking", interference_alone = "Interference on a fresh network (boosts)"
)

measure_label <- function(measure) {
  if (measure %in% names(measure_labels)) measure_labels[[measure]] else measure
}

rows_where <- function(table, column, values) {
  if (!is.null(table)) table[table[[column]] %in% values, ]
}

plot.deltalab_run <- function(x, measure = NULL, ...) {
  charts <- if (!is.null(measure)) {
    list(measure_chart(x, measure))
  } else if (length(swept_columns(x)) > 0) {
    sweep_charts(x)
  } else if (!is.null(x[["features"]])) {
    habituation_charts(x)
  } else if (!is.null(x[["layers"]])) {
    tlearn_charts(x)
  } else {
    naming_charts(x)
  }
  draw_charts(charts, ...)
}

naming_charts <- function(run) {
  boosts <- function(data, x, title, xlab, ...) {
    chart(data, x, "boosts", title, xlab, boosts_label, panels = "phase", ...)
  }
  has_conditions <- !is.null(run[["conditions"]] %||% run$record$parameters$procedure[["spread"]])
  # A list is drawn trial by trial only where it has no positions or conditions.
  sequence <- run[["sequence"]]
  summarised <- c(list(run[["positions"]]), list(run[["conditions"]]))
  for (table in Filter(length, summarised)) {
    sequence <- if ("phase" %in% names(table)) sequence[!sequence$phase %in% table$phase, ]
  }
  list(
    boosts(
      run[["curves"]], "trial_in_block", "Blocked-cyclic naming", "Trial in block",
      series = "condition", piece = "cycle"
    ),
    boosts(
      run[["positions"]], "ordinal_position",
      if (has_conditions) "All conditions together" else "Naming by position", "Position in the set"
    ),
    boosts(run[["conditions"]], "condition", "Naming by condition", "Condition"),
    boosts(sequence, "trial", "Naming through the list", "Trial")
  )
}

habituation_charts <- function(run) {
  stages <- c("untrained", "before", "earlier", "final")
  has_criterion <- "habituated" %in% names(run[["participants"]])
  at_stages <- function(name) {
    do.call(rbind, lapply(stages, rows_where, table = run[[name]], column = "stage"))
  }
  list(
    chart(
      run[["familiarisation"]], "trial", "looking", "Familiarisation", "Trial",
      if (has_criterion) "Looking of those not yet habituated" else "Looking",
      "group", "phase"
    ),
    chart(
      at_stages("looking"), "item", "looking", "Test", "Item", "Looking", "stage",
      c("phase", "group")
    ),
    chart(
      at_stages("preferences"), "preference", "share", "Preferences", "", "Share of looking",
      "stage", c("phase", "group"),
      reference = 0.5
    )
  )
}

tlearn_charts <- function(run) {
  list(
    chart(run[["error_curve"]], "sweep", "error", "Training", "Sweep", "RMS error", "phase"),
    chart(
      run[["learning_curve"]], "sweep", "accuracy", "Test", "Sweep", "Share correct", "kind",
      piece = "phase"
    ) %||% chart(run[["phases"]], "phase", "accuracy", "Test", "After the phase", "Share correct")
  )
}

plot.deltalab_design <- function(x, ...) {
  sets <- x[["sets"]]
  # In the real order of blocks, a set's interference also depends on where it comes.
  effect <- intersect(c("interference_alone", "interference", "slope"), names(sets))[1]
  sets <- sets[!is.na(sets[[effect]]), ]
  draw_charts(list(
    chart(
      sets, "set", effect, "Predicted effect of each set", "", measure_label(effect),
      series = if (length(unique(sets[["condition"]])) > 1) "condition",
      reference = 0, note = "Not validated against people"
    ),
    chart(
      x[["power"]], "participants", "power", "Power", "Participants", "Power",
      reference = 0.8, note = "Over the 95% interval of the pilot's effect"
    )
  ), ...)
}

plot.deltalab_replication <- function(x, ...) {
  studies <- summary(x)
  counts <- t(as.matrix(studies[rev(seq_len(nrow(studies))), c("holds", "fails", "not_run")]))
  basis <- ifelse(studies$basis == "as published", "", paste0(" (", studies$basis, ")"))
  colnames(counts) <- rev(paste0(studies$study, basis))
  draw_counts(counts, c("holds", "fails", "not run"), "Claims", ...)
  invisible(studies)
}
