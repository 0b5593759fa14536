// The weights that participants start from, if they draw none.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "backprop/graph.h"
#include "core/inputs.h"

namespace deltalab::tlearn {

struct StartingWeights {
  std::map<int64_t, std::vector<float>> by_participant;  // a lone entry is everyone's

  bool are_shared() const { return by_participant.size() == 1; }
  // Null for one that the file leaves out, as it does those that diverged.
  const std::vector<float>* of(int64_t participant) const;
};

// From model.weights, a .wts file or a weights.csv, and model.weights_rows. Null if that is unset.
std::shared_ptr<const StartingWeights> read_starting_weights(const Parameters& parameters,
                                                             const backprop::Graph& graph,
                                                             const TableOptions& options,
                                                             Inputs& inputs);

}  // namespace deltalab::tlearn
