
#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "families/naming/page.h"

namespace deltalab {
namespace {

// One exploding ratio would flatten the scale for all the other points.
void leave_out_unstable_mu(Chart& chart) {
  std::vector<size_t> kept;
  for (size_t row = 0; row < chart.data.rows(); ++row) {
    const Estimate mu = estimate_at(chart.data, "mu", row);
    const bool is_unstable = mu.upper - mu.lower > std::fmax(std::abs(mu.value), 1);
    if (!is_unstable) kept.push_back(row);
  }
  if (kept.empty() || kept.size() == chart.data.rows()) return;
  chart.omissions.push_back(
      fmt::format("Left out: {} whose interval is wider than both 1 and μ itself.",
                  counted(chart.data.rows() - kept.size(), "point")));
  chart.data = chart.data.select_rows(kept);
}

void add_dissimilarity_charts(const RunSummary& run, Section& sweep) {
  const Table& summary = *find_table(run.tables, "summary");
  if (distinct_values(summary, "d_a") < 2) return;
  for (const Measure* measure : measures_in(summary, {"mu", "interference", "slope"})) {
    if (!has_values(summary, measure->name)) continue;
    Chart chart{.mark = Mark::kPoint,
                .data = summary,
                .x = "d_a",
                .y = measure->name,
                .details = run.swept,
                .x_title = kDissimilarityAxis,
                .y_title = measure->axis};
    explain(chart, *measure);
    chart.title += " against dissimilarity";
    chart.caption = "Each point of the sweep, at the mean D_A of its sets.";
    if (summary.find("model.kind") != nullptr) chart.series = {"model.kind"};
    sweep.charts.push_back(std::move(chart));
  }
}

}  // namespace

void refine_naming_sweep(const RunSummary& run, Section& sweep) {
  // The effects come first, then what they are made of.
  const Table& summary = *find_table(run.tables, "summary");
  auto unplaced = sweep.charts.begin();
  for (const Measure* measure : measures_in(
           summary, {"interference", "slope", "mu", "homogeneous", "heterogeneous"}, run.models)) {
    const auto found = std::find_if(unplaced, sweep.charts.end(), [&](const Chart& chart) {
      return chart.y == measure->name || chart.value == measure->name;
    });
    if (found != sweep.charts.end()) std::iter_swap(found, unplaced++);
  }
  add_dissimilarity_charts(run, sweep);
  for (Chart& chart : sweep.charts)
    if (chart.y == "mu" || chart.value == "mu") leave_out_unstable_mu(chart);
}

}  // namespace deltalab
