#include "families/habituation/hidden_cube.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace deltalab {
namespace {

using Point = std::array<double, 3>;
using Face = std::array<Point, 4>;  // its corners, in order round it

// Three columns, NAME1 to NAME3; an axis that the space lacks is 0.
Point point_at(const Table& table, const char* name, size_t row) {
  Point point{};
  for (size_t axis = 0; axis < point.size(); ++axis)
    if (const Column& column = table.require(fmt::format("{}{}", name, axis + 1));
        !column.missing(row))
      point[axis] = column.values[row];
  return point;
}

// The third axis runs into the page, up and to the right.
double page_x(const Point& point) { return point[0] + 0.45 * point[2]; }
double page_y(const Point& point) { return point[1] + 0.35 * point[2]; }

std::vector<Face> faces_of(bool cube) {
  std::vector<Face> faces;
  for (size_t normal = cube ? 0 : 2; normal < 3; ++normal) {
    for (int side = 0; side <= static_cast<int>(cube); ++side) {
      Face& face = faces.emplace_back();
      for (size_t corner = 0; corner < face.size(); ++corner) {
        face[corner][normal] = side;
        face[corner][(normal + 1) % 3] = corner == 1 || corner == 2;
        face[corner][(normal + 2) % 3] = corner >= 2;
      }
    }
  }
  return faces;
}

// Where bias + weights . point = 0 on the edges of a face: nowhere, or at two points.
std::vector<Point> crossings(const Face& face, double bias, const Point& weights) {
  const auto net = [&](const Point& p) {
    return bias + weights[0] * p[0] + weights[1] * p[1] + weights[2] * p[2];
  };
  std::vector<Point> found;
  for (size_t corner = 0; corner < face.size(); ++corner) {
    const Point& a = face[corner];
    const Point& b = face[(corner + 1) % face.size()];
    if ((net(a) < 0) == (net(b) < 0)) continue;
    const double along = net(a) / (net(a) - net(b));
    found.push_back(
        {std::lerp(a[0], b[0], along), std::lerp(a[1], b[1], along), std::lerp(a[2], b[2], along)});
  }
  return found;
}

void add_segment(Table& segments, double presentations, const Point& from, const Point& to,
                 bool dashed, const std::string& label = "") {
  if (from == to) return;
  segments.add_row()
      .integer("presentations", presentations)
      .real("x", page_x(from))
      .real("y", page_y(from))
      .real("x2", page_x(to))
      .real("y2", page_y(to))
      .integer("dashed", dashed)
      .text("label", label);
}

void add_frame(Table& segments, double presentations, const std::vector<Face>& faces) {
  std::set<std::pair<Point, Point>> edges;
  for (const Face& face : faces)
    for (size_t corner = 0; corner < face.size(); ++corner)
      edges.insert(std::minmax(face[corner], face[(corner + 1) % face.size()]));
  for (const auto& [from, to] : edges) add_segment(segments, presentations, from, to, true);
}

void add_planes(Table& segments, const Table& units, const std::vector<Face>& faces) {
  for (size_t row = 0; row < units.rows(); ++row) {
    if (units.require("example_weight1").missing(row)) continue;
    std::vector<std::vector<Point>> edges;
    for (const Face& face : faces)
      if (const auto ends = crossings(face, units.require("example_bias").values[row],
                                      point_at(units, "example_weight", row));
          ends.size() == 2)
        edges.push_back(ends);
    // Planes often lie together, so each is named on a different edge.
    for (size_t edge = 0; edge < edges.size(); ++edge)
      add_segment(segments, units.require("presentations").values[row], edges[edge][0],
                  edges[edge][1], false,
                  edge == row % edges.size() ? "output " + units.require("output").text(row) : "");
  }
}

}  // namespace

Chart hidden_cube_chart(const Table& hidden, const Table& output_units) {
  const bool cube = has_values(hidden, "hidden3");
  Chart chart{
      .title = "Hidden space and the output units' decision planes",
      .caption = fmt::format(
          "Hidden unit 1 runs from 0 on the left to 1 on the right, and unit 2 upwards{}. An "
          "output "
          "unit is at 0.5 on its plane; one with no plane is always on or always off.",
          cube ? "; unit 3 runs to the back. A dashed stem drops from each item to the floor" : ""),
      .mark = Mark::kDiagram,
      .x = "x",
      .y = "y",
      .facet = {"presentations"},
      .label = "items",
      .details = {"hidden1", "hidden2", "hidden3"},
      .x_range = {-0.05, cube ? 1.7 : 1.25},
      .y_range = {-0.05, cube ? 1.4 : 1.05},
      .width = 330,
      .height = 275};
  // Items that are one pattern share a point.
  std::map<std::pair<double, Point>, std::string> names;
  for (size_t row = 0; row < hidden.rows(); ++row) {
    std::string& name =
        names[{hidden.require("presentations").values[row], point_at(hidden, "hidden", row)}];
    if (const std::string item = hidden.require("item").text(row); name != item)
      name += (name.empty() ? "" : " = ") + item;
  }
  const std::vector<Face> faces = faces_of(cube);
  std::set<double> panels;
  for (const auto& [place, name] : names) {
    const auto& [presentations, point] = place;
    chart.data.add_row()
        .integer("presentations", presentations)
        .real("x", page_x(point))
        .real("y", page_y(point))
        .text("items", name)
        .real("hidden1", point[0])
        .real("hidden2", point[1])
        .real("hidden3", cube ? point[2] : kMissing);
    if (panels.insert(presentations).second) add_frame(chart.segments, presentations, faces);
    if (cube) add_segment(chart.segments, presentations, point, {point[0], 0, point[2]}, true);
  }
  add_planes(chart.segments, output_units, faces);
  return chart;
}

}  // namespace deltalab
