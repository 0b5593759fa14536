#include <algorithm>
#include <cmath>

#include "families/tlearn/report/sections.h"

namespace deltalab::tlearn {
namespace {

// The phases after `before`, up to `next`. Those between have no training, as with a lesion.
std::string phases_begun(const Column& phases, const std::string& before, const std::string& next) {
  std::string names;
  bool is_after = false;
  for (size_t row = 0; row < phases.values.size() && phases.text(row) != next; ++row) {
    if (is_after) names += phases.text(row) + ", ";
    is_after = is_after || phases.text(row) == before;
  }
  return names + next;
}

// Breaks the lines between phases, and marks where each begins. `curve` has a point's rows in
// order.
void mark_phases(const Table& curve, const ShownPoints& points, Chart& chart) {
  const Column* phase = curve.find("phase");
  if (phase == nullptr) return;
  chart.piece = "phase";
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (const double value : chart.data.require(chart.y).values) {
    least = std::fmin(least, value);
    most = std::fmax(most, value);
  }
  const double above = most + (most > least ? (most - least) / 14 : 0.1);
  const Table phases = points.table("phases");
  const std::vector<double>& sweeps = curve.require("sweep").values;
  for (size_t row = 1; row < curve.rows(); ++row) {
    if (phase->text(row) == phase->text(row - 1) || sweeps[row] < sweeps[row - 1]) continue;
    const auto add_line = [&](double from, double to, const std::string& label) {
      Table line = curve.select_rows({&row, 1});
      RowWriter(line, 0)
          .real("x", sweeps[row - 1])
          .real("x2", sweeps[row - 1])
          .real("y", from)
          .real("y2", to)
          .integer("dashed", 1)
          .text("label", label);
      chart.segments.append(line);
    };
    if (least < most) add_line(least, most, "");
    // A label is at its line's middle, so this keeps it clear of the curves.
    add_line(most, above,
             phases_begun(phases.require("phase"), phase->text(row - 1), phase->text(row)));
  }
}

Chart error_curve_chart(const Table& curve, const ShownPoints& points) {
  Chart chart{.title = "Error curve",
              .caption = "RMS error in training, as tlearn logs it.",
              .data = curve,
              .x = "sweep",
              .y = "error",
              .facet = points.keys(),
              .x_title = "Sweep",
              .y_title = "RMS error"};
  if (example_differs(curve, "error")) {
    chart.caption += R"( "error" is the mean over all networks, and "example" is one of them.)";
    chart.data = stacked(curve, std::vector<std::string>{"error", "example"}, "value");
    chart.y = "value";
    chart.series = {"measure"};
  }
  mark_phases(curve, points, chart);
  return chart;
}

Chart learning_curve_chart(const Table& curve, const std::string& measure,
                           const ShownPoints& points) {
  Chart chart{
      .title = measure == "accuracy" ? "Accuracy over training" : "Test error over training",
      .caption = "The test, taken again and again without learning: the mean over all networks.",
      .data = curve,
      .x = "sweep",
      .y = measure,
      .facet = points.keys(),
      .x_title = "Sweep",
      .y_title = measure_title(measure)};
  if (has_values(curve, "kind")) chart.series = {"kind"};
  mark_phases(curve, points, chart);
  return chart;
}

Chart phases_chart(const std::string& measure, const ShownPoints& points) {
  const Table kinds = points.table("kinds");
  Chart chart{.title = "The test after each phase",
              .caption = "After the phase's training and any lesion.",
              .mark = Mark::kBar,
              .data = points.table("phases"),
              .x = "phase",
              .y = measure,
              .facet = points.keys(),
              .x_title = "Phase",
              .y_title = measure_title(measure)};
  constexpr size_t kMostKinds = 8;
  if (distinct_values(kinds, "phase") == distinct_values(chart.data, "phase") &&
      distinct_values(kinds, "kind") <= kMostKinds) {
    chart.data = kinds;
    chart.series = {"kind"};
  }
  return chart;
}

}  // namespace

Section learning_section(const RunSummary& run, const ShownPoints& points) {
  Section section{.title = "Learning", .text = points.note()};
  const std::string measure = main_measure(run);
  if (const Table curve = points.table("learning_curve"); has_values(curve, measure))
    section.charts.push_back(learning_curve_chart(curve, measure, points));
  if (has_values(points.table("phases"), measure))
    section.charts.push_back(phases_chart(measure, points));
  if (const Table curve = points.table("error_curve"); has_values(curve, "error"))
    section.charts.push_back(error_curve_chart(curve, points));
  return section;
}

}  // namespace deltalab::tlearn
