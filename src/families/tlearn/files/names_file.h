// Names files, which label patterns or nodes.
#pragma once

#include <string>
#include <vector>

#include "backprop/graph.h"
#include "core/inputs.h"

namespace deltalab::tlearn {

// A list of the names that `value` gives, each with its place. It is a list already, a file with a
// name on each line, or a table of one column or with a column such as `item` or `name`.
Settings read_names(const Settings& value, const TableOptions& options, Inputs& inputs);

// Puts `names` into `by_slot`. Each may begin with its unit, as in "i1 wings" or "3 flies".
// Otherwise they name all the nodes, or all the inputs and then all the nodes.
void apply_node_names(const Settings& names, const backprop::Graph& graph,
                      std::vector<std::string>& by_slot);

}  // namespace deltalab::tlearn
