#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "families/tlearn/report/sections.h"

namespace deltalab::tlearn {
namespace {

// Sources in tlearn's order: the bias, the inputs, the nodes.
Table by_source(const Table& weights) {
  const Column& from = weights.require("from");
  std::vector<std::tuple<bool, bool, size_t, std::string, size_t>> keys;
  for (size_t row = 0; row < weights.rows(); ++row) {
    const std::string name = from.text(row);
    keys.emplace_back(name != "bias", name[0] != 'i', name.size(), name, row);
  }
  std::vector<size_t> rows(weights.rows());
  std::iota(rows.begin(), rows.end(), 0);
  std::sort(rows.begin(), rows.end(), [&](size_t a, size_t b) { return keys[a] < keys[b]; });
  return weights.select_rows(rows);
}

Chart hinton_chart(const Table& units, const Table& weights) {
  std::map<std::string, std::string> names;
  for (size_t row = 0; row < units.rows(); ++row)
    names.try_emplace(units.require("node").text(row), units.require("unit").text(row));
  Chart chart{.title = "Weights",
              .caption = "A Hinton diagram: the area of a square is a weight's size.",
              .mark = Mark::kHinton,
              .data = by_source(weights),
              .x = "from",
              .y = "to",
              .value = "weight",
              .x_title = "From",
              .y_title = "To node"};
  for (Column& column : chart.data.columns)
    for (std::string& node : column.levels)
      if (column.name == "from" && names.contains(node)) node = names.at(node);
  return chart;
}

Chart activations_chart(Table units) {
  // As tlearn printed them.
  for (Column& column : units.columns)
    if (column.name == "activation")
      for (double& value : column.values) value = std::round(value * 1000) / 1000;
  return {.title = "Every node's activation",
          .caption =
              "A row for each item: its inputs, then the nodes in order. Where an item occurs "
              "more than once, these are its means.",
          .mark = Mark::kHeatMap,
          .data = std::move(units),
          .x = "unit",
          .y = "item",
          .value = "activation",
          .details = {"role"},
          .x_title = "Input or node",
          .y_title = "Item"};
}

}  // namespace

Section example_section(const RunSummary& run, const ShownPoints& first) {
  const Settings* example = run.parameters.find("output.example");
  Section section{.title = "Inside one network",
                  .text = {fmt::format(
                      "{}{}, after training and any lesion. Choose another with output.example.",
                      example == nullptr ? "The example" : "Participant " + example->label(),
                      run.swept.empty() ? "" : " at the sweep's first point")}};
  const Table weights = last_phase_of(first, "example_weights");
  if (weights.rows() == 0) return {};
  const Table units = with_unit_names(last_phase_of(first, "example_activations"));
  if (is_small_network(units, weights)) {
    section.charts.push_back(weights_picture(units, weights));
    if (fits_in_panels(units)) section.charts.push_back(activations_picture(units, weights));
  }
  section.charts.push_back(hinton_chart(units, weights));
  if (units.rows() > 0) section.charts.push_back(activations_chart(units));
  if (const Table components = last_phase_of(first, "example_components"); components.rows() > 1) {
    section.charts.push_back(cluster_chart(last_phase_of(first, "example_clusters")));
    section.charts.push_back(components_chart(components));
  }
  return section;
}

}  // namespace deltalab::tlearn
