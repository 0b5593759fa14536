// The .wts file: for each node, one line for every slot, connected or not.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backprop/graph.h"
#include "families/tlearn/files/tokens.h"

namespace deltalab::tlearn {

inline constexpr int64_t kMostSweeps = 1'000'000'000'000;

struct SavedWeights {
  int64_t sweeps = 0;          // of training so far
  std::vector<float> weights;  // in the order of Graph::connections
};

// Weights in slots that `graph` does not connect are dropped, which is added to `notes`.
SavedWeights parse_weights(const SourceText& source, const backprop::Graph& graph,
                           std::vector<std::string>& notes);

std::string format_weights(const SavedWeights& saved, const backprop::Graph& graph);

}  // namespace deltalab::tlearn
