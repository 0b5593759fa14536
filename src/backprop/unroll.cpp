#include "backprop/unroll.h"

#include <algorithm>

namespace deltalab::backprop {
namespace {

std::vector<float> windows(const std::vector<float>& rows, size_t count, size_t copies,
                           size_t spare_columns) {
  const size_t width = rows.size() / count;
  const size_t window_width = copies * width + spare_columns;
  std::vector<float> result(count * window_width);
  for (size_t last = 0; last < count; ++last) {
    const size_t known = std::min(copies, last + 1);
    std::copy_n(rows.data() + (last + 1 - known) * width, known * width,
                result.data() + last * window_width + (copies - known) * width);
  }
  return result;
}

}  // namespace

Graph unrolled(const Graph& graph, uint32_t copies) {
  Graph whole{.inputs = copies * graph.inputs + graph.nodes()};
  const uint32_t first_silent_input = 1 + copies * graph.inputs;
  const auto source_in = [&](uint32_t copy, const Connection& link) -> uint32_t {
    if (link.from == 0) return 0;
    if (!graph.is_node(link.from)) return copy * graph.inputs + link.from;
    if (link.recurrent && copy == 0) return first_silent_input + graph.node_at(link.from);
    return whole.slot_of((copy - link.recurrent) * graph.nodes() + graph.node_at(link.from));
  };
  uint32_t last_group = 0;
  for (const Connection& link : graph.connections) last_group = std::max(last_group, link.group);
  for (uint32_t copy = 0; copy < copies; ++copy) {
    uint32_t next_group = last_group + 1;
    whole.types.insert(whole.types.end(), graph.types.begin(), graph.types.end());
    for (const uint32_t node : graph.outputs) whole.outputs.push_back(copy * graph.nodes() + node);
    for (const Connection& link : graph.connections) {
      Connection& added = whole.connections.emplace_back(link);
      added.to += copy * graph.nodes();
      added.from = source_in(copy, link);
      added.recurrent = false;
      if (link.group == 0 && !link.fixed) added.group = next_group++;
    }
  }
  return whole;
}

Learning unrolled(Learning learning, uint32_t copies) {
  learning.rate *= copies;
  return learning;
}

Patterns unrolled(const Patterns& patterns, const Graph& graph, uint32_t copies) {
  return {patterns.count, windows(patterns.inputs, patterns.count, copies, graph.nodes()),
          windows(patterns.targets, patterns.count, copies, 0)};
}

}  // namespace deltalab::backprop
