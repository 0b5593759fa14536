// A graph as people see it: in layers, which a .cf file never names.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backprop/graph.h"
#include "core/table.h"

namespace deltalab::tlearn {

enum class Role {
  kHidden,
  kOutput,
  kContext,  // no output, and fed by fixed connections alone, as a node that copies another is
};

// Of each node.
std::vector<Role> node_roles(const backprop::Graph& graph);

// In the order of Role.
std::vector<std::string> role_names();

// Of each slot: "bias", "input", or one of role_names().
std::vector<std::string> slot_roles(const backprop::Graph& graph);

// The columns to, from and weight, for as many connections as there are `weights`.
Table weight_table(const backprop::Graph& graph, std::span<const float> weights);

// Of each slot: its steps from the inputs. Context nodes stand beside those, as they are usually
// drawn.
std::vector<int> slot_depths(const backprop::Graph& graph);

// "layers": layer (its name), role, units, depth (steps from the inputs).
// "wiring": to and from (layers), connections, and how many of them are fixed, and lagged.
std::vector<Table> architecture_tables(const backprop::Graph& graph);

}  // namespace deltalab::tlearn
