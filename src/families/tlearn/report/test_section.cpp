#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "families/tlearn/items.h"
#include "families/tlearn/report/sections.h"
#include "page/chart_json.h"

namespace deltalab::tlearn {
namespace {

constexpr size_t kMostBars = 32;

// As many items as a chart can draw in each of its `panels`, so that no panel is left short.
Table first_items(const Table& outputs, size_t panels, std::vector<std::string>& omissions) {
  if (outputs.rows() * panels <= kMostChartRows) return outputs;
  const Column& names = outputs.require("item");
  const Items items = grouped(outputs.rows(), [&](size_t row) { return names.text(row); });
  const size_t count = items.labels.size();
  const size_t most = std::max<size_t>(count * kMostChartRows / (outputs.rows() * panels), 1);
  std::vector<size_t> rows;
  for (size_t row = 0; row < outputs.rows(); ++row)
    if (items.of_pattern[row] < most) rows.push_back(row);
  omissions.push_back(fmt::format("These are the first {} of {} items.", most, count));
  return outputs.select_rows(rows);
}

Chart outputs_chart(const ShownPoints& points) {
  const Table outputs = with_unit_names(last_phase_of(points, "outputs"));
  const Column& nodes = outputs.require("node");
  const bool one_output =
      std::count(nodes.values.begin(), nodes.values.end(), nodes.values[0]) == outputs.rows();
  std::vector<std::string> measures{"activation"};
  std::string caption;
  if (example_differs(outputs, "activation")) {
    measures.emplace_back("example");
    caption = R"("activation" is the mean over all networks, and "example" is one of them. )";
  }
  if (has_values(outputs, "target")) measures.emplace_back("target");
  caption += "Where an item occurs more than once, all are its means.";
  std::vector<std::string> omissions;
  const Table shown = first_items(outputs, measures.size(), omissions);
  Chart chart{.title = "Outputs by pattern",
              .caption = caption,
              .data = stacked(shown, measures, "value"),
              .facet = points.keys(),
              .omissions = omissions};
  if (one_output && outputs.rows() <= kMostBars) {
    chart.mark = Mark::kBar;
    chart.x = "item";
    chart.y = "value";
    chart.x_title = "Item";
    chart.y_title = "Output";
    chart.series = {"measure"};
    return chart;
  }
  chart.mark = Mark::kHeatMap;
  chart.x = "unit";
  chart.y = "item";
  chart.value = "value";
  chart.x_title = "Output node";
  chart.y_title = "Item";
  chart.facet.emplace_back("measure");
  return chart;
}

Chart kinds_chart(const std::string& measure, const ShownPoints& points) {
  return {.title = measure == "accuracy" ? "Accuracy by kind" : "Error by kind",
          .caption = "The mean over all networks. test.by chooses what tells the kinds apart.",
          .mark = Mark::kBar,
          .data = last_phase_of(points, "kinds"),
          .x = "kind",
          .y = measure,
          .x_title = "Kind",
          .y_title = measure_title(measure)};
}

Chart positions_chart(const ShownPoints& points) {
  Chart chart{
      .title = "Error by position in a sequence",
      .caption = "The position is that of the input, and the error is that of the response to it.",
      .data = last_phase_of(points, "positions"),
      .x = "position",
      .y = "error",
      .x_title = "Position",
      .y_title = "RMS error"};
  if (has_values(chart.data, "kind")) chart.series = {"kind"};
  return chart;
}

// Each point is labelled with its target, as Elman (1990) drew it, or else with its input.
Chart first_patterns_chart(const ShownPoints& points) {
  constexpr double kMostShown = 36;
  const Table all = last_phase_of(points, "patterns");
  std::vector<size_t> first;
  for (size_t row = 0; row < all.rows(); ++row)
    if (all.require("trial").values[row] <= kMostShown) first.push_back(row);
  const bool has_symbols = has_values(all, "target");
  Chart chart{.title = "Error along the test",
              .caption = has_symbols ? "The first patterns in order, each labelled with its target."
                                     : "The first patterns in order: the mean over all networks.",
              .data = all.select_rows(first),
              .x = "trial",
              .y = "error",
              .details = {"item"},
              .x_title = "Pattern",
              .y_title = "Error",
              .label_place = LabelPlace::kAbove};
  if (has_symbols && points.keys().empty()) chart.label = "target";
  if (points.keys().empty()) chart.width = 800;
  return chart;
}

TableView responses_view(const Table& patterns) {
  std::vector<size_t> rows(patterns.rows());
  std::iota(rows.begin(), rows.end(), 0);
  const std::vector<double>& accuracy = patterns.require("accuracy").values;
  std::erase_if(rows, [&](size_t row) { return std::isnan(accuracy[row]); });
  std::stable_sort(rows.begin(), rows.end(),
                   [&](size_t a, size_t b) { return accuracy[a] < accuracy[b]; });
  TableView view{.title = "Responses, the hardest first",
                 .caption =
                     "\"example\" is one network's response, read as the nearest symbols. "
                     "\"accuracy\" is the share of all networks that were right.",
                 .data = rows.empty() ? patterns : patterns.select_rows(rows),
                 .columns = {"item", "target", "example", "accuracy"},
                 .most_rows = 12,
                 .full_table = "patterns.csv"};
  if (has_values(patterns, "kind")) view.columns.insert(view.columns.begin() + 1, "kind");
  return view;
}

// One pattern's responses, from when it was first right.
struct History {
  std::string item;
  std::string target;
  bool relapsed = false;
  std::vector<std::string> steps;
  std::string last;
};

// In the order in which they were first right.
std::vector<History> histories_of(const Table& changes) {
  std::vector<History> histories;
  std::map<std::pair<std::string, std::string>, size_t> places;
  for (size_t row = 0; row < changes.rows(); ++row) {
    const auto text = [&](const char* column) { return changes.require(column).text(row); };
    const std::pair pattern(text("item"), text("target"));
    if (text("correct") == "1" && places.emplace(pattern, histories.size()).second)
      histories.push_back({.item = pattern.first, .target = pattern.second});
    if (!places.contains(pattern)) continue;
    History& history = histories[places.at(pattern)];
    history.relapsed = history.relapsed || text("correct") == "0";
    if (std::exchange(history.last, text("response")) != text("response"))
      history.steps.push_back(fmt::format("{} ({})", text("response"), text("sweep")));
  }
  return histories;
}

// The patterns that the example had right and later had wrong.
TableView relapses(const Table& changes) {
  constexpr size_t kMostSteps = 8;
  TableView view{.title = "Right, and then wrong again",
                 .caption =
                     "One network's responses from when each was first right, the earliest "
                     "first, with the sweep of the test in which it changed.",
                 .most_rows = 15,
                 .full_table = "example_responses.csv"};
  for (History& history : histories_of(changes)) {
    if (!history.relapsed) continue;
    if (history.steps.size() > kMostSteps) {
      history.steps.erase(history.steps.begin() + kMostSteps - 1, history.steps.end() - 1);
      history.steps.insert(history.steps.end() - 1, "…");
    }
    view.data.add_row()
        .text("item", history.item)
        .text("target", history.target)
        .text("responses", fmt::format("{}", fmt::join(history.steps, " → ")));
  }
  return view;
}

}  // namespace

Section test_section(const RunSummary& run, const ShownPoints& points) {
  const bool has_phases = points.table("phases").rows() > 0;
  Section section{.title = has_phases ? "The test after the last phase" : "The test"};
  const std::string measure = main_measure(run);
  if (const Table patterns = last_phase_of(points, "patterns");
      run.swept.empty() && has_values(patterns, "example") && measure == "accuracy") {
    section.tables.push_back(responses_view(patterns));
    if (TableView view = relapses(points.table("example_responses")); view.data.rows() > 0)
      section.tables.push_back(std::move(view));
  }
  const std::vector<double> lagged = points.table("wiring").require("lagged").values;
  if (std::any_of(lagged.begin(), lagged.end(), [](double count) { return count > 0; }))
    points.add(section, "", first_patterns_chart(points));
  points.add(section, "", positions_chart(points));
  points.add(section, "", kinds_chart(measure, points));
  if (has_values(last_phase_of(points, "outputs"), "activation"))
    section.charts.push_back(outputs_chart(points));
  return section;
}

}  // namespace deltalab::tlearn
