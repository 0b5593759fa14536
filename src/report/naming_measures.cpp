#include "report/naming_measures.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"

namespace deltalab {
namespace {

constexpr std::array<NamingMeasure, 7> kMeasures = {{
    {"interference", "Interference", "Interference (boosts)",
     "Naming time among related words (homogeneous) less that among unrelated ones.", 0},
    {"slope", "Slowing with each member of a set", "Boosts a position",
     "The slope of naming time on ordinal position.", 0},
    {"mu", "Seip's μ", "μ",
     "The slope of the heterogeneous curve over that of the homogeneous one. It is unstable where "
     "the homogeneous curve is nearly flat, so read it beside the interference in boosts.",
     1},
    {"homogeneous", "Naming time among related words", kBoostsAxis, "Correct trials only.", {}},
    {"heterogeneous", "Naming time among unrelated words", kBoostsAxis, "Correct trials only.", {}},
    {"boosts", "Naming time", kBoostsAxis, "Correct trials only.", {}},
    {"epochs", "Training time", "Epochs", "An epoch shows every word once.", {}},
}};

// One exploding ratio would flatten the scale for all the other points.
void leave_out_unstable_mu(Chart& chart) {
  std::vector<size_t> kept;
  for (size_t row = 0; row < chart.data.rows(); ++row) {
    const Estimate mu = estimate_at(chart.data, "mu", row);
    const bool is_unstable = mu.upper - mu.lower > std::fmax(std::abs(mu.value), 1);
    if (!is_unstable) kept.push_back(row);
  }
  if (kept.empty() || kept.size() == chart.data.rows()) return;
  chart.caption += fmt::format(" Left out: {} whose interval is wider than both 1 and μ itself.",
                               counted(chart.data.rows() - kept.size(), "point"));
  chart.data = chart.data.select_rows(kept);
}

void explain(Chart& chart, const NamingMeasure& measure) {
  chart.title = measure.title;
  chart.caption = measure.meaning;
  chart.reference = measure.no_effect;
  (chart.mark == Mark::kHeatMap ? chart.value_title : chart.y_title) = measure.axis;
}

void add_dissimilarity_charts(const Digest& run, Section& sweep) {
  const Table& summary = *find_table(run.tables, "summary");
  if (distinct_values(summary, "d_a") < 2) return;
  for (const char* column : {"mu", "interference", "slope"}) {
    if (!has_values(summary, column)) continue;
    Chart chart{.mark = Mark::kPoint,
                .data = summary,
                .x = "d_a",
                .y = column,
                .details = run.swept,
                .x_title = kDissimilarityAxis};
    explain(chart, *naming_measure(column));
    chart.title += " against dissimilarity";
    chart.caption = "Each point of the sweep, at the mean D_A of its sets.";
    if (summary.find("model.kind") != nullptr) chart.series = {"model.kind"};
    sweep.charts.push_back(std::move(chart));
  }
}

}  // namespace

const NamingMeasure* naming_measure(std::string_view column) {
  for (const NamingMeasure& measure : kMeasures)
    if (measure.column == column) return &measure;
  return nullptr;
}

void refine_naming_sweep(const Digest& run, Section& sweep) {
  // The effects come first, then what they are made of.
  auto unexplained = sweep.charts.begin();
  for (const NamingMeasure& measure : kMeasures) {
    const auto found = std::find_if(unexplained, sweep.charts.end(), [&](const Chart& chart) {
      return chart.title == measure.column;
    });
    if (found == sweep.charts.end()) continue;
    explain(*found, measure);
    std::iter_swap(found, unexplained++);
  }

  add_dissimilarity_charts(run, sweep);
  for (Chart& chart : sweep.charts)
    if (chart.y == "mu" || chart.value == "mu") leave_out_unstable_mu(chart);
}

}  // namespace deltalab
