#include "families/tlearn/page.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "page/sweep_charts.h"

namespace deltalab {
namespace {

constexpr size_t kMostBars = 32;

double cell(const Table& table, const char* column, size_t row) {
  return table.require(column).values[row];
}

// Layers of one depth stand side by side. The bias is left to the table, to keep the picture clear.
Chart architecture_chart(const Table& layers, const Table& wiring) {
  Chart chart{.title = "Architecture",
              .caption =
                  "Activation flows upwards. A dashed arrow is fixed, as a copy to context "
                  "nodes is. \"t - 1\" carries the previous sweep's activation.",
              .mark = Mark::kDiagram,
              .x = "x",
              .y = "y",
              .label = "layer",
              .details = {"units"},
              .width = 420};
  std::map<double, int> placed_at_depth;
  std::map<std::string, std::pair<double, double>> places;
  for (size_t row = 0; row < layers.rows(); ++row) {
    const std::string name = layers.require("layer").text(row);
    if (name == "bias") continue;
    const double depth = cell(layers, "depth", row);
    // The slant keeps an arrow that skips a layer from running through it.
    places[name] = {placed_at_depth[depth]++ + 0.04 * depth * depth, depth};
    chart.data.add_row()
        .real("x", places[name].first)
        .real("y", depth)
        .text("layer", name)
        .integer("units", cell(layers, "units", row));
  }
  double right = 0;
  for (const auto& [name, place] : places) right = std::max(right, place.first);
  chart.x_range = {-0.3, right + 0.6};
  chart.height = 90 * static_cast<int>(placed_at_depth.size());
  for (size_t row = 0; row < wiring.rows(); ++row) {
    const auto from = places.find(wiring.require("from").text(row));
    if (from == places.end()) continue;
    const auto& [x, y] = from->second;
    const auto& [x2, y2] = places.at(wiring.require("to").text(row));
    // Arrows that run down are moved aside from those that run up.
    const double aside = y2 < y ? 0.07 : 0;
    chart.segments.add_row()
        .real("x", x + aside)
        .real("y", y + aside)
        .real("x2", x2 + aside)
        .real("y2", y2 + aside)
        .integer("arrow", 1)
        .integer("dashed", cell(wiring, "fixed", row) == cell(wiring, "connections", row))
        .text("label", cell(wiring, "lagged", row) > 0 ? "t - 1" : "");
  }
  return chart;
}

Section network_section(const ShownPoints& first) {
  const Table wiring = first.table("wiring");
  return {.title = "The network",
          .tables = {{.data = wiring,
                      .columns = {"to", "from", "connections", "fixed", "lagged"},
                      .full_table = "wiring.csv"}},
          .charts = {architecture_chart(first.table("layers"), wiring)}};
}

Chart outputs_chart(const ShownPoints& points) {
  const Table outputs = points.table("outputs");
  const Column& nodes = outputs.require("node");
  const bool one_output =
      std::count(nodes.values.begin(), nodes.values.end(), nodes.values[0]) == outputs.rows();
  std::vector<std::string> measures{"activation", "example", "target"};
  std::erase_if(measures, [&](const std::string& name) { return !has_values(outputs, name); });
  Chart chart{.title = "Outputs by pattern",
              .caption =
                  "\"activation\" is the mean over all networks, and \"example\" is one of "
                  "them. Where an item occurs more than once, all are its means.",
              .data = stacked(outputs, measures, "value"),
              .facet = points.keys()};
  if (one_output && outputs.rows() <= kMostBars) {
    chart.mark = Mark::kBar;
    chart.x = "item";
    chart.y = "value";
    chart.y_title = "Output";
    chart.series = {"measure"};
    return chart;
  }
  chart.mark = Mark::kHeatMap;
  chart.x = "node";
  chart.y = "item";
  chart.value = "value";
  chart.x_title = "Output node";
  chart.facet.emplace_back("measure");
  return chart;
}

Section learning_section(const ShownPoints& points) {
  Section section{.title = "Learning", .text = points.note()};
  if (const Table curve = points.table("error_curve"); has_values(curve, "error"))
    section.charts.push_back(
        {.title = "Error curve",
         .caption = "RMS error in training, as tlearn logs it. \"error\" is the mean over all "
                    "networks, and \"example\" is one of them.",
         .data = stacked(curve, std::vector<std::string>{"error", "example"}, "value"),
         .x = "sweep",
         .y = "value",
         .series = {"measure"},
         .facet = points.keys(),
         .x_title = "Sweep",
         .y_title = "RMS error"});
  if (has_values(points.table("outputs"), "activation"))
    section.charts.push_back(outputs_chart(points));
  return section;
}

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

Chart cluster_chart(const Table& tree) {
  Chart chart{.title = "Hidden states as a cluster tree",
              .caption = "Items that join early have similar hidden states (average linkage).",
              .mark = Mark::kDiagram,
              .x = "distance",
              .y = "position",
              .label = "item",
              .x_title = "Distance"};
  // The root is on the right, so the leaves' names go above their branches.
  chart.label_place = LabelPlace::kAbove;
  std::vector<size_t> leaves;
  for (size_t row = 0; row < tree.rows(); ++row) {
    if (!tree.require("item").missing(row)) leaves.push_back(row);
    if (tree.require("parent").missing(row)) continue;
    const auto parent = static_cast<size_t>(cell(tree, "parent", row)) - 1;
    const double joint = cell(tree, "distance", parent);
    const auto add = [&](double x, double y2) {
      if (x != joint || y2 != cell(tree, "position", row))
        chart.segments.add_row()
            .real("x", x)
            .real("y", cell(tree, "position", row))
            .real("x2", joint)
            .real("y2", y2);
    };
    add(cell(tree, "distance", row), cell(tree, "position", row));
    add(joint, cell(tree, "position", parent));
  }
  chart.data = tree.select_rows(leaves);
  chart.height = 48 + 28 * static_cast<int>(leaves.size());
  return chart;
}

Section example_section(const RunSummary& run, const ShownPoints& first) {
  const Settings* example = run.parameters.find("output.example");
  Section section{.title = "Inside one network",
                  .text = {fmt::format(
                      "{}{}, after training and any lesion. Choose another with output.example.",
                      example == nullptr ? "The example" : "Participant " + example->label(),
                      run.swept.empty() ? "" : " at the sweep's first point")}};
  const Table weights = first.table("example_weights");
  if (weights.rows() == 0) return {};
  section.charts.push_back({.title = "Weights",
                            .caption = "A Hinton diagram: the area of a square is a weight's size.",
                            .mark = Mark::kHinton,
                            .data = by_source(weights),
                            .x = "from",
                            .y = "to",
                            .value = "weight",
                            .x_title = "From",
                            .y_title = "To node"});
  if (const Table components = first.table("example_components"); components.rows() > 1) {
    section.charts.push_back(cluster_chart(first.table("example_clusters")));
    section.charts.push_back(components_chart(components));
  }
  return section;
}

}  // namespace

std::vector<Section> tlearn_sections(const RunSummary& run) {
  const ShownPoints first(run, 1);
  if (first.table("layers").rows() == 0) return {};
  return {learning_section(ShownPoints(run)), network_section(first), example_section(run, first)};
}

}  // namespace deltalab
