#include "backprop/graph.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace deltalab::backprop {

bool Graph::has_memory() const {
  return std::any_of(connections.begin(), connections.end(),
                     [&](const Connection& link) { return is_lagged(link); });
}

std::vector<int32_t> Graph::output_columns() const {
  std::vector<int32_t> columns(nodes(), kNotOutput);
  for (size_t column = 0; column < outputs.size(); ++column) columns[outputs[column]] = column;
  return columns;
}

std::vector<uint32_t> Graph::connection_starts() const {
  std::vector<uint32_t> starts(nodes() + 1);
  for (const Connection& link : connections) ++starts[link.to + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  return starts;
}

std::vector<std::vector<uint32_t>> Graph::groups() const {
  std::map<uint32_t, std::vector<uint32_t>> by_number;
  for (uint32_t index = 0; index < connections.size(); ++index)
    if (connections[index].group != 0) by_number[connections[index].group].push_back(index);
  std::vector<std::vector<uint32_t>> all;
  all.reserve(by_number.size());
  for (auto& [number, members] : by_number) all.push_back(std::move(members));
  return all;
}

Graph layered_graph(const std::vector<uint32_t>& sizes) {
  Graph graph{.inputs = sizes.front()};
  uint32_t first_source = 1;
  for (size_t layer = 1; layer < sizes.size(); ++layer) {
    for (uint32_t unit = 0; unit < sizes[layer]; ++unit) {
      const uint32_t node = graph.nodes();
      graph.types.push_back(NodeType::kLogistic);
      if (layer + 1 == sizes.size()) graph.outputs.push_back(node);
      graph.connections.push_back({node, 0});
      for (uint32_t source = 0; source < sizes[layer - 1]; ++source)
        graph.connections.push_back({node, first_source + source});
    }
    first_source += sizes[layer - 1];
  }
  return graph;
}

}  // namespace deltalab::backprop
