#include "families/tlearn/architecture.h"

#include <algorithm>
#include <map>

#include "families/tlearn/files/configuration.h"

namespace deltalab::tlearn {
namespace {

// Deeper nodes are shown as one layer.
constexpr int kMostDepth = 12;

struct Layer {
  std::string role;
  int depth = 0;
  std::vector<uint32_t> numbers;  // as the user counts them

  // "hidden 1-3,7"
  std::string name() const {
    if (role == "bias") return role;
    return role + " " + number_list(numbers, role == "input" ? "i" : "");
  }
};

struct Bundle {
  int64_t connections = 0, fixed = 0, lagged = 0;
};

}  // namespace

std::vector<Role> node_roles(const backprop::Graph& graph) {
  std::vector<Role> roles(graph.nodes(), Role::kContext);
  for (const backprop::Connection& link : graph.connections)
    if (!link.fixed) roles[link.to] = Role::kHidden;
  for (const uint32_t node : graph.outputs) roles[node] = Role::kOutput;
  return roles;
}

std::vector<std::string> role_names() { return {"hidden", "output", "context"}; }

std::vector<std::string> slot_roles(const backprop::Graph& graph) {
  std::vector<std::string> roles(1 + graph.inputs, "input");
  roles[0] = "bias";
  const std::vector<std::string> names = role_names();
  for (const Role role : node_roles(graph)) roles.push_back(names[static_cast<size_t>(role)]);
  return roles;
}

Table weight_table(const backprop::Graph& graph, std::span<const float> weights) {
  Table table{"weights", {{"to", ColumnType::kInteger}, {"from", ColumnType::kText}, {"weight"}}};
  for (size_t c = 0; c < weights.size(); ++c)
    table.add_row()
        .integer("to", graph.connections[c].to + 1)
        .text("from", slot_name(graph, graph.connections[c].from))
        .real("weight", weights[c]);
  return table;
}

std::vector<int> slot_depths(const backprop::Graph& graph) {
  const std::vector<Role> roles = node_roles(graph);
  std::vector<int> depth(graph.slots());
  for (uint32_t node = 0; node < graph.nodes(); ++node)
    depth[graph.slot_of(node)] = roles[node] == Role::kContext ? 0 : 1;
  for (const backprop::Connection& link : graph.connections) {
    int& own = depth[graph.slot_of(link.to)];
    if (own > 0 && !graph.is_lagged(link))
      own = std::min(std::max(own, depth[link.from] + 1), kMostDepth);
  }
  return depth;
}

std::vector<Table> architecture_tables(const backprop::Graph& graph) {
  const std::vector<int> depth = slot_depths(graph);
  const std::vector<std::string> roles = slot_roles(graph);
  std::vector<Layer> layers;
  std::vector<size_t> layer_of;
  for (uint32_t slot = 0; slot < graph.slots(); ++slot) {
    const std::string& role = roles[slot];
    const auto same = std::find_if(layers.begin(), layers.end(), [&](const Layer& layer) {
      return layer.role == role && layer.depth == depth[slot];
    });
    layer_of.push_back(same - layers.begin());
    if (same == layers.end()) layers.push_back({role, depth[slot]});
    layers[layer_of.back()].numbers.push_back(graph.is_node(slot) ? graph.node_at(slot) + 1 : slot);
  }

  std::map<std::pair<size_t, size_t>, Bundle> bundles;
  for (const backprop::Connection& link : graph.connections) {
    Bundle& bundle = bundles[{layer_of[graph.slot_of(link.to)], layer_of[link.from]}];
    ++bundle.connections;
    bundle.fixed += link.fixed;
    bundle.lagged += graph.is_lagged(link);
  }

  std::vector<Table> tables{{"layers"}, {"wiring"}};
  for (const Layer& layer : layers)
    tables[0]
        .add_row()
        .text("layer", layer.name())
        .text("role", layer.role)
        .integer("units", layer.numbers.size())
        .integer("depth", layer.depth);
  for (const auto& [ends, bundle] : bundles)
    tables[1]
        .add_row()
        .text("to", layers[ends.first].name())
        .text("from", layers[ends.second].name())
        .integer("connections", bundle.connections)
        .integer("fixed", bundle.fixed)
        .integer("lagged", bundle.lagged);
  return tables;
}

}  // namespace deltalab::tlearn
