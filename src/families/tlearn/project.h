// A tlearn project as an experiment: its keys, and what they come to once the files are read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/idle_keys.h"
#include "core/inputs.h"
#include "core/parameters.h"
#include "families/tlearn/items.h"
#include "families/tlearn/lesion.h"
#include "families/tlearn/simulator.h"

namespace deltalab::tlearn {

// Summaries and the report follow no more than these. The tables of participants have everything.
inline constexpr size_t kMostItemsSummarised = 200;
inline constexpr size_t kMostOutputsSummarised = 100;
inline constexpr size_t kMostWeightsSummarised = 10'000;

struct Project {
  Simulator simulator;
  Lesion lesion;
  uint64_t seed = 0;
  std::optional<std::vector<float>> starting_weights;  // else they are drawn

  std::shared_ptr<const Material> training;  // prepared for the simulator
  Order order = Order::kSequential;
  int64_t sweeps = 0;
  int64_t log_every = 1;
  double stop_below = 0;

  std::shared_ptr<const Material> test;
  bool has_test_targets = false;
  Items items;
  double tolerance = 0;

  int64_t example = 1;  // the participant whose weights and hidden states are summarised
  bool writes_trials = true;
  bool writes_weights = false;
  bool writes_activations = false;

  size_t summarised_items() const { return std::min(items.labels.size(), kMostItemsSummarised); }
  size_t summarised_outputs() const {
    return std::min(simulator.graph().outputs.size(), kMostOutputsSummarised);
  }
  // A test pattern's targets. With BPTT they are those of the newest copy.
  const float* test_targets(size_t pattern) const {
    return &test->patterns.targets[((pattern + 1) * simulator.regime().copies - 1) *
                                   simulator.graph().outputs.size()];
  }
};

std::vector<Parameter> project_parameters();

Project read_project(const Parameters& parameters, Inputs& inputs);

std::vector<IdleRule> idle_project_keys(const Project& project, const Parameters& parameters);

}  // namespace deltalab::tlearn
