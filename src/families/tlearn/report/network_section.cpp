#include <algorithm>
#include <map>

#include "families/tlearn/report/sections.h"

namespace deltalab::tlearn {
namespace {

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

}  // namespace

Section network_section(const ShownPoints& first) {
  const Table wiring = first.table("wiring");
  return {.title = "The network",
          .tables = {{.data = wiring,
                      .columns = {"to", "from", "connections", "fixed", "lagged"},
                      .full_table = "wiring.csv"}},
          .charts = {architecture_chart(first.table("layers"), wiring)}};
}

}  // namespace deltalab::tlearn
