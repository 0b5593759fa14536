#include "backprop/engine.h"

#include <algorithm>

namespace deltalab::backprop {

std::unique_ptr<Engine> compile(const Graph& graph, const Learning& learning,
                                const SourcePosition& where) {
  // Up to here a cohort's weights and momenta take 64 KB, about a first-level cache.
  constexpr size_t kMostConnectionsInLanes = 512;
  return learning.rtrl || graph.connections.size() <= kMostConnectionsInLanes
             ? compile_lanes(graph, learning, where)
             : compile_blocks(graph, learning, where);
}

size_t sweeps_costing(size_t operations) {
  constexpr size_t kOperationsAtOnce = 2'000'000;
  constexpr size_t kMostSweeps = 1024;  // keeps a run's order and errors in the cache
  return std::clamp<size_t>(kOperationsAtOnce / (operations + 1), 1, kMostSweeps);
}

}  // namespace deltalab::backprop
