// What keeps a network from learning, and what options it makes idle: all that can be told before
// the first sweep. `deltalab tlearn` and the tlearn and habituation families share it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/idle_keys.h"
#include "families/tlearn/simulator.h"

namespace deltalab::tlearn {

// Warnings of outputs that no input reaches, and of weights that no error reaches.
std::vector<std::string> wiring_obstacles(const Simulator& simulator);

// Warnings of targets that are absent, all alike, or beyond what their nodes can give. `patterns`
// are as they were read.
std::vector<std::string> pattern_obstacles(const backprop::Graph& graph,
                                           const backprop::Patterns& patterns);

// Whether there are sweeps, but too few for the first update.
bool ends_before_update(const Regime& regime, int64_t sweeps);

// The names that a front end has for the options that some networks make idle.
struct OptionNames {
  std::vector<std::string> teacher_forcing, resets, cross_entropy, bias_offset;
};
std::vector<IdleRule> idle_for_network(const Simulator& simulator, const OptionNames& names);

}  // namespace deltalab::tlearn
