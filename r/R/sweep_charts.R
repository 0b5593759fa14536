# Charts of a measure against swept keys.

most_series <- 8

sweep_charts <- function(run) {
  if (!is.null(run[["features"]])) {
    return(list(habituation_sweep_chart(run)))
  }
  # Points or phases with different procedures have different effects, and each is drawn.
  known <- names(Filter(function(cells) !all(is.na(cells)), summary_by_phase(run)))
  effects <- if (is.null(run[["layers"]])) intersect(c("interference", "slope"), known)
  if (length(effects) == 0) {
    fallbacks <- c("boosts", "homogeneous", "accuracy", "error", "epochs")
    effects <- utils::head(intersect(fallbacks, known), 1)
  }
  lapply(effects, measure_chart, run = run)
}

measure_chart <- function(run, measure) {
  wide <- summary_by_phase(run)
  keys <- swept_columns(run)
  measures <- measures_of(wide, keys)
  if (!is_text(measure) || !measure %in% measures) {
    fail("`measure` must be one of ", toString(measures))
  }
  if (length(keys) > 0) {
    return(sweep_chart(wide, keys, measure, panels = "phase"))
  }
  if (is.null(run[["phases"]])) fail("`measure` is for a run with a sweep or phases; see summary()")
  chart(wide, "phase", measure, "By phase", "Phase", measure_label(measure))
}

# Measures without a unit come first, since each model looks in units of its own.
habituation_sweep_chart <- function(run) {
  keys <- swept_columns(run)
  final <- function(name, measure, ...) {
    sweep_chart(rows_where(run[[name]], "stage", "final"), keys, measure, ...)
  }
  note <- if ("model.kind" %in% keys) "Each model looks in its own units" else simulation_note
  final("preferences", "share", "group", c("phase", "preference"), reference = 0.5) %||%
    final("shift", "shift_index", "group", "phase", reference = 0.5) %||%
    final("contrasts", "difference", "group", c("phase", "contrast"), note = note) %||%
    final("looking", "looking", "item", c("phase", "group"), note = note)
}

# One key goes along the axis, a second may give the lines, and any others give panels.
sweep_chart <- function(data, keys, measure, series = NULL, panels = NULL, ...) {
  if (is.null(data)) {
    return(NULL)
  }
  counts <- vapply(data[keys], function(values) length(unique(values)), 1)
  x <- keys[order(!vapply(data[keys], is.numeric, TRUE) | counts == 1, -counts)][1]
  moves_with_x <- function(key) counts[[key]] > 1 && nrow(unique(data[c(x, key)])) == counts[[x]]
  partners <- Filter(moves_with_x, setdiff(keys, x))
  others <- setdiff(keys, c(x, partners))
  few_valued <- others[counts[others] %in% 2:most_series]
  if (!any(series %in% names(data))) series <- utils::head(few_valued, 1)
  is_wide <- is.numeric(data[[x]]) && min(data[[x]]) > 0 && max(data[[x]]) >= 50 * min(data[[x]])
  chart(
    data, x, measure, "Sweep", paste(c(x, partners), collapse = ", with "), measure_label(measure),
    series, c(panels, setdiff(others, series)),
    log = if (is_wide) "x" else "", ...
  )
}
