#include <algorithm>
#include <map>

#include "core/text.h"
#include "families/tlearn/report/sections.h"

namespace deltalab::tlearn {
namespace {

struct Place {
  double x = 0;  // from 0 to 1
  double y = 0;
};

// Each depth is a row, with its units spread evenly.
struct Layout {
  std::map<std::string, Place> places;  // by node
  size_t widest = 0;
  size_t rows = 0;

  explicit Layout(const Table& units) {
    std::map<double, std::vector<std::string>> by_depth;
    for (size_t row = 0; row < units.rows(); ++row)
      if (const std::string node = units.require("node").text(row); places.try_emplace(node).second)
        by_depth[units.require("depth").values[row]].push_back(node);
    for (const auto& [depth, nodes] : by_depth) {
      for (size_t index = 0; index < nodes.size(); ++index)
        places[nodes[index]] = {(index + 0.5) / nodes.size(), depth};
      widest = std::max(widest, nodes.size());
    }
    rows = by_depth.size();
  }
};

// A bias is a short line into its node, from the left.
Table connection_lines(const Layout& layout, const Table& weights, bool with_biases,
                       bool with_numbers) {
  Table lines;
  for (size_t row = 0; row < weights.rows(); ++row) {
    const std::string from = weights.require("from").text(row);
    if (from == "bias" && !with_biases) continue;
    const Place end = layout.places.at(weights.require("to").text(row));
    // A label stands two thirds of the way along, so a bias is drawn outwards.
    const Place start = from == "bias" ? end : layout.places.at(from);
    const Place finish = from == "bias" ? Place{end.x - 0.55 / layout.widest, end.y} : end;
    const double weight = weights.require("weight").values[row];
    lines.add_row()
        .real("x", start.x)
        .real("y", start.y)
        .real("x2", finish.x)
        .real("y2", finish.y)
        .real("weight", weight)
        .integer("dashed", from != "bias" && start.y >= end.y)
        .text("label", with_numbers ? fmt::format("{:.1f}", weight) : "");
  }
  return lines;
}

Chart picture_of(Table units, const Layout& layout) {
  Column x{"x"};
  for (size_t row = 0; row < units.rows(); ++row)
    x.values.push_back(layout.places.at(units.require("node").text(row)).x);
  units.columns.push_back(std::move(x));
  return {.mark = Mark::kDiagram,
          .data = std::move(units),
          .x = "x",
          .y = "depth",
          .label = "node",
          .details = {"unit", "role"},
          .label_place = LabelPlace::kInside};
}

std::string names_in_words(const Table& units) {
  std::vector<std::string> named;
  for (size_t row = 0; row < units.rows(); ++row)
    if (!units.require("name").missing(row))
      named.push_back(units.require("node").text(row) + " is " + units.require("name").text(row));
  return named.empty() ? "" : " " + listed(named) + ".";
}

}  // namespace

bool is_small_network(const Table& units, const Table& weights) {
  constexpr size_t kMostWeights = 150;
  constexpr size_t kMostInRow = 16;
  return units.rows() > 0 && weights.rows() <= kMostWeights && Layout(units).widest <= kMostInRow;
}

bool fits_in_panels(const Table& units) {
  constexpr size_t kMostPanels = 8;
  constexpr size_t kMostInRow = 5;
  return distinct_values(units, "item") <= kMostPanels && Layout(units).widest <= kMostInRow;
}

Chart weights_picture(const Table& units, const Table& weights) {
  constexpr size_t kMostNumbers = 20;
  const Layout layout(units);
  Chart chart = picture_of(rows_where(units, "item", units.require("item").text(0)), layout);
  chart.title = "The network, node by node";
  chart.caption =
      "Activation flows upwards. Blue weights are positive and red ones negative, and "
      "thick ones are strong. The short line to a node's left is its bias. A dashed line "
      "runs sideways or down." +
      names_in_words(chart.data);
  chart.segments = connection_lines(layout, weights, true, weights.rows() <= kMostNumbers);
  chart.width = std::clamp<int>(90 * layout.widest, 420, 800);
  chart.height = 130 * static_cast<int>(layout.rows) - 60;
  return chart;
}

Chart activations_picture(const Table& units, const Table& weights) {
  const Layout layout(units);
  Chart chart = picture_of(units, layout);
  chart.title = "Activations, pattern by pattern";
  chart.caption =
      "The same network, with a panel for each item. A node's colour is its activation.";
  chart.value = "activation";
  chart.facet = {"item"};
  chart.segments = connection_lines(layout, weights, false, false);
  chart.width = std::max<int>(170, 32 * layout.widest + 16);
  chart.height = 60 * static_cast<int>(layout.rows);
  return chart;
}

}  // namespace deltalab::tlearn
