// The data of the kernel that puts one network in each of kLanes lanes. Every quantity is a group
// of kLanes floats, and no lane ever meets another, so the vector width cannot matter.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "backprop/engine.h"
#include "core/simd.h"

namespace deltalab::backprop {

// Values are kept by slot, followed by a copy of the nodes as the previous sweep left them.
struct LanePlan {
  struct Link {
    uint32_t value;   // where the activation that it carries is kept
    uint32_t blamed;  // the slot that receives its error, or 0 for none
    bool fixed;
  };

  Graph graph;
  Learning learning;
  std::vector<Link> links;  // parallel to graph.connections
  std::vector<uint32_t> starts;
  std::vector<int32_t> output_columns;
  std::vector<std::vector<uint32_t>> groups;
  std::vector<uint32_t> limited;  // connections
  bool has_lagged_links = false;

  uint32_t previous(uint32_t node) const { return graph.slots() + node; }
  // Whether gradients wait in memory for an update, instead of being applied as they are found.
  bool accumulates() const { return learning.update_every > 1 || learning.rtrl; }
};

struct LaneState {
  AlignedFloats weights, steps, gradients;  // by connection
  std::array<AlignedFloats, 2> values;      // [whether learning]
  AlignedFloats forced;                     // as values, with targets in place of outputs
  AlignedFloats targets;                    // by output
  AlignedFloats blame;                      // by slot
  AlignedFloats sensitivities;              // RTRL: [connection][node]
  int64_t sweeps_since_update = 0;
};

void run_lanes(const LanePlan& plan, LaneState& state, const Sweeps& sweeps);

}  // namespace deltalab::backprop
