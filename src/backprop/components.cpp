#include <Eigen/Eigenvalues>
#include <cmath>

#include "backprop/hidden_space.h"

namespace deltalab::backprop {
namespace {

constexpr int kComponents = 3;

// Inner products of the centred points. There are few items, and there may be many nodes.
Eigen::MatrixXd gram_matrix(std::vector<std::vector<double>> points) {
  for (size_t axis = 0; axis < points[0].size(); ++axis) {
    Moments along;
    for (const std::vector<double>& point : points) along.add(point[axis]);
    for (std::vector<double>& point : points) point[axis] -= along.mean();
  }
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(points.size(), points.size());
  for (size_t i = 0; i < points.size(); ++i)
    for (size_t j = 0; j < points.size(); ++j)
      for (size_t axis = 0; axis < points[i].size(); ++axis)
        gram(i, j) += points[i][axis] * points[j][axis];
  return gram;
}

}  // namespace

Table principal_components(const std::string& name, const States& states) {
  Table table{name, {{"item", ColumnType::kText}}};
  for (const char* suffix : {"", "_share"})
    for (int component = 1; component <= kComponents; ++component)
      table.columns.push_back({fmt::format("pc{}{}", component, suffix)});
  if (states.points.empty()) return table;

  const Eigen::MatrixXd gram = gram_matrix(states.points);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(gram);
  const Eigen::Index count = gram.rows();
  for (const std::string& item : states.items) table.add_row().text("item", item);
  for (int component = 0; component < kComponents; ++component) {
    const Eigen::Index index = count - 1 - component;  // eigenvalues ascend
    const bool exists = index >= 0 && solver.eigenvalues()[index] > 1e-12 * gram.trace();
    std::vector<double>& scores = table.columns[1 + component].values;
    double extreme = 0;
    for (Eigen::Index item = 0; item < count; ++item) {
      scores[item] =
          exists ? solver.eigenvectors()(item, index) * std::sqrt(solver.eigenvalues()[index]) : 0;
      if (std::abs(scores[item]) > std::abs(extreme) * (1 + 1e-9)) extreme = scores[item];
    }
    if (extreme < 0)
      for (double& score : scores) score = -score;
    table.columns[1 + kComponents + component].values.assign(
        count, exists ? solver.eigenvalues()[index] / gram.trace() : 0);
  }
  return table;
}

}  // namespace deltalab::backprop
