// Two views of how a network represents its inputs.
#pragma once

#include <string>
#include <vector>

#include "core/table.h"

namespace deltalab::backprop {

// A point for each item, all of one length. Both analyses take time cubic in the items.
struct States {
  std::vector<std::string> items;
  std::vector<std::vector<double>> points;
};

// The columns item, pc1, pc2 and pc3, and pc1_share and so on: each component's share of the
// variance. Each component is turned so that its most extreme item is positive.
Table principal_components(const std::string& name, const States& states);

// Average-linkage clustering by Euclidean distance. A row for each
// leaf and each merger: cluster, parent, item (of a leaf), distance (at which it formed) and
// position (along the leaves, in an order in which no branches cross).
Table cluster_tree(const std::string& name, const States& states);

double distance(const std::vector<double>& a, const std::vector<double>& b);

}  // namespace deltalab::backprop
