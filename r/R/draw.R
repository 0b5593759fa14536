# Drawing charts with base graphics. Nothing here averages: a mark is a row.

panels_per_page <- 6
# Okabe and Ito's, which people with colour blindness can tell apart.
series_colours <- c(
  "#000000", "#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#999999"
)
series_symbols <- c(16, 17, 15, 18, 1, 2, 0, 5, 6)

# Returns the rows that each chart drew. `...` goes to plot.default().
draw_charts <- function(charts, ...) {
  charts <- Filter(length, charts)
  if (length(charts) == 0) fail("this result has nothing to plot; see summary()")
  panels <- do.call(c, lapply(charts, panels_of))
  # A single panel takes its place in the user's own layout, and can be added to.
  if (length(panels) > 1) {
    shown <- min(length(panels), panels_per_page)
    layout <- if (shown == 2) c(1, 2) else if (shown <= 4) c(2, 2) else c(2, 3)
    before <- graphics::par(c("mfrow", "cex", "mex", "mar", "mgp"))
    asked <- grDevices::devAskNewPage(length(panels) > shown && grDevices::dev.interactive())
    on.exit({
      graphics::par(before)
      grDevices::devAskNewPage(asked)
    })
    graphics::par(mfrow = layout, mar = c(4.6, 4.2, 3.6, 0.8), mgp = c(2.9, 0.7, 0))
  }
  for (panel in panels) draw_panel(panel, ...)
  invisible(lapply(charts, `[[`, "data"))
}

# Such as "homogeneous" or "model.noise = 0.1", for each row.
row_labels <- function(data, columns) {
  parts <- lapply(columns, function(column) {
    cells <- data[[column]]
    name <- sub("^.*[.]([^.]+[.][^.]+)$", "\\1", column)
    is_clear <- is.character(cells) && !grepl("^session$|[.]", column)
    if (is_clear) cells else paste(name, "=", cells)
  })
  if (length(parts) == 0) character(nrow(data)) else do.call(paste, c(parts, sep = ", "))
}

# The panels of a chart share its scales and the styles of its series.
panels_of <- function(chart) {
  data <- chart$data
  x <- data[[chart$x]]
  marks <- data.frame(
    x = if (is.numeric(x)) x else as.character(x), y = data[[chart$y]],
    lower = data[[paste0(chart$y, "_lower")]] %||% NA_real_,
    upper = data[[paste0(chart$y, "_upper")]] %||% NA_real_,
    series = row_labels(data, chart$series), panel = row_labels(data, chart$panels),
    piece = row_labels(data, intersect(chart$piece, names(data)))
  )
  if (anyDuplicated(marks[c("x", "series", "panel", "piece")])) {
    fail("several rows would fall on one place of the chart '", chart$title, "'; see the report")
  }
  chart$levels <- unique(marks$series)
  chart$ylim <- range(marks$y, marks$lower, marks$upper, chart$reference, finite = TRUE)
  panels <- split(marks, factor(marks$panel, unique(marks$panel)))
  lapply(Filter(function(own) !all(is.na(own$y)), unname(panels)), function(own) {
    c(chart, list(marks = own))
  })
}

draw_panel <- function(panel, ...) {
  marks <- panel$marks
  categories <- if (is.character(marks$x)) unique(marks$x)
  styles <- match(intersect(panel$levels, marks$series), panel$levels)
  if (!is.null(categories)) {
    shift <- match(marks$series, panel$levels[styles]) - (length(styles) + 1) / 2
    marks$x <- match(marks$x, categories) + shift * min(0.15, 0.7 / length(styles))
  }
  draw_frame(panel, marks, categories, ...)
  for (style in styles) {
    draw_series(marks[marks$series == panel$levels[style], ], style, is.null(categories))
  }
  if (length(panel$series) > 0) draw_legend(panel$levels[styles], styles, is.null(categories))
}

draw_frame <- function(panel, marks, categories, ...) {
  rows <- if (length(panel$series) > 0) legend_rows(unique(marks$series)) else 0
  legend_share <- min(0.5, (rows + 0.5) * graphics::par("csi") * 0.85 / graphics::par("pin")[2])
  main <- if (nzchar(marks$panel[1])) paste0(panel$title, "\n", marks$panel[1]) else panel$title
  room <- graphics::par("pin")[1] + 2 * graphics::par("mai")[4]
  frame <- list(
    x = NA, type = "n", xaxt = "n", bty = "l", las = 1, log = panel$log,
    xlim = if (is.null(categories)) range(marks$x) else c(0.5, length(categories) + 0.5),
    ylim = panel$ylim + c(0, diff(panel$ylim) * (rows > 0) * legend_share / (1 - legend_share)),
    xlab = if (is_crowded(categories)) "" else panel$xlab, ylab = panel$ylab, cex.axis = 0.85,
    main = main, cex.main = min(1, room / graphics::strwidth(main, "inches", font = 2))
  )
  do.call(graphics::plot.default, utils::modifyList(frame, list(...)))
  if (is.null(categories)) draw_number_axis(marks$x) else draw_category_axis(categories)
  graphics::abline(h = panel$reference, lty = 3, col = "grey40")
  notes <- c(panel$note, if (anyNA(marks$y)) paste(sum(is.na(marks$y)), "without a value"))
  graphics::mtext(paste(notes, collapse = "; "), cex = 0.7 * graphics::par("cex"), col = "grey30")
}

draw_number_axis <- function(x) {
  ticks <- graphics::axTicks(1)
  if (all(is_whole(x))) ticks <- ticks[is_whole(round(ticks, 6))]
  graphics::axis(1, ticks, format(ticks, trim = TRUE, drop0trailing = TRUE), cex.axis = 0.85)
}

is_crowded <- function(categories) {
  widths <- graphics::strwidth(as.character(categories), "inches", cex = 0.85)
  any(widths > 0.9 * graphics::par("pin")[1] / length(categories))
}

# axis() would leave out labels that touch, so crowded ones slant, and take the title's place.
draw_category_axis <- function(categories) {
  at <- seq_along(categories)
  graphics::axis(1, at, labels = FALSE)
  if (!is_crowded(categories)) {
    return(graphics::mtext(categories, 1, 0.7, at = at, cex = 0.85 * graphics::par("cex")))
  }
  below <- graphics::par("usr")[3] - 0.7 * graphics::par("cxy")[2] * graphics::par("cex")
  graphics::text(at, below, categories, srt = 25, adj = 1, xpd = NA, cex = 0.75)
}

style_of <- function(style) {
  pick <- function(choices) choices[(style - 1) %% length(choices) + 1]
  list(col = pick(series_colours), pch = pick(series_symbols), lty = pick(1:5))
}

draw_series <- function(marks, style, is_line) {
  look <- style_of(style)
  is_dense <- is_line && nrow(marks) > 40
  whiskers <- grDevices::adjustcolor(look$col, if (is_dense) 0.3 else 0.7)
  graphics::segments(marks$x, marks$lower, marks$x, marks$upper, col = whiskers)
  if (!is_dense) graphics::points(marks$x, marks$y, col = look$col, pch = look$pch, cex = 0.9)
  for (piece in if (is_line) split(marks, marks$piece)) {
    graphics::lines(piece[order(piece$x), c("x", "y")], col = look$col, lty = look$lty, lwd = 1.5)
  }
}

legend_rows <- function(labels) {
  width <- max(graphics::strwidth(labels, "inches", cex = 0.8)) + 4 * graphics::par("cin")[1] * 0.8
  ceiling(length(labels) / max(1, floor(graphics::par("pin")[1] / width)))
}

draw_legend <- function(labels, styles, is_line) {
  look <- style_of(styles)
  graphics::legend(
    "top", labels,
    col = look$col, pch = look$pch, lty = if (is_line) look$lty else 0, bty = "n", cex = 0.8,
    ncol = ceiling(length(labels) / legend_rows(labels))
  )
}

# A stacked bar for each column of `counts`.
draw_counts <- function(counts, labels, xlab, ...) {
  colours <- c(series_colours[3:2], "grey85")
  margin <- max(graphics::strwidth(colnames(counts), "inches", cex = 0.8)) + 0.4
  before <- graphics::par(mai = c(0.9, margin, 0.6, 0.3))
  on.exit(graphics::par(before))
  bars <- list(
    height = counts, horiz = TRUE, las = 1, col = colours, border = NA, cex.names = 0.8,
    xlab = xlab, axes = FALSE
  )
  do.call(graphics::barplot, utils::modifyList(bars, list(...)))
  draw_number_axis(counts)
  graphics::legend(
    "bottom", labels,
    inset = 1, fill = colours, border = NA, horiz = TRUE, bty = "n", xpd = NA, cex = 0.8
  )
}
