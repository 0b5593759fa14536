#include <cmath>
#include <numeric>

#include "backprop/hidden_space.h"

namespace deltalab::backprop {
namespace {

struct Cluster {
  double size = 1;
  double distance = 0;
  size_t left = 0, right = 0;  // of a merger
  double parent = kMissing;    // counted from 1
  double position = 0;
};

// The leaves, and then the mergers in the order in which they form.
std::vector<Cluster> merge_all(const std::vector<std::vector<double>>& points) {
  std::vector<Cluster> clusters(points.size());
  std::vector<std::vector<double>> gaps(2 * points.size(), std::vector<double>(2 * points.size()));
  for (size_t i = 0; i < points.size(); ++i)
    for (size_t j = 0; j < points.size(); ++j) gaps[i][j] = distance(points[i], points[j]);
  std::vector<size_t> open(points.size());
  std::iota(open.begin(), open.end(), 0);
  while (open.size() > 1) {
    size_t a = open[0];
    size_t b = open[1];
    for (const size_t i : open)
      for (const size_t j : open)
        if (i < j && gaps[i][j] < gaps[a][b]) std::tie(a, b) = std::pair(i, j);
    const size_t merged = clusters.size();
    const double size = clusters[a].size + clusters[b].size;
    std::erase_if(open, [&](size_t cluster) { return cluster == a || cluster == b; });
    for (const size_t other : open)
      gaps[merged][other] = gaps[other][merged] =
          (clusters[a].size * gaps[a][other] + clusters[b].size * gaps[b][other]) / size;
    clusters[a].parent = clusters[b].parent = merged + 1;
    clusters.push_back({size, gaps[a][b], a, b});
    open.push_back(merged);
  }
  return clusters;
}

// Puts the cluster's leaves at first, first + 1, ..., and each merger between its two parts.
void place(std::vector<Cluster>& clusters, size_t index, double first) {
  Cluster& cluster = clusters[index];
  cluster.position = first;
  if (cluster.size == 1) return;
  place(clusters, cluster.left, first);
  place(clusters, cluster.right, first + clusters[cluster.left].size);
  cluster.position = (clusters[cluster.left].position + clusters[cluster.right].position) / 2;
}

}  // namespace

double distance(const std::vector<double>& a, const std::vector<double>& b) {
  double sum = 0;
  for (size_t axis = 0; axis < a.size(); ++axis) sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
  return std::sqrt(sum);
}

Table cluster_tree(const std::string& name, const States& states) {
  Table table{name,
              {{"cluster", ColumnType::kInteger},
               {"parent", ColumnType::kInteger},
               {"item", ColumnType::kText},
               {"distance"},
               {"position"}}};
  std::vector<Cluster> clusters = merge_all(states.points);
  if (!clusters.empty()) place(clusters, clusters.size() - 1, 1);
  for (size_t index = 0; index < clusters.size(); ++index)
    table.add_row()
        .integer("cluster", index + 1)
        .integer("parent", clusters[index].parent)
        .text("item", index < states.items.size() ? states.items[index] : "")
        .real("distance", clusters[index].distance)
        .real("position", clusters[index].position);
  return table;
}

}  // namespace deltalab::backprop
