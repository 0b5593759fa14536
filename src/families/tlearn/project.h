// A tlearn project as an experiment: its keys, and what they come to once the files are read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/idle_keys.h"
#include "core/inputs.h"
#include "core/parameters.h"
#include "families/tlearn/lesion.h"
#include "families/tlearn/starting_weights.h"
#include "families/tlearn/test_set.h"

namespace deltalab::tlearn {

// Training, then any lesion, then a test.
struct Phase {
  std::string name;  // empty if the experiment has no [phases]
  Simulator simulator;
  Lesion lesion;
  TestSet test;

  std::shared_ptr<const Material> training;  // prepared for the simulator
  Order order = Order::kSequential;
  int64_t sweeps = 0;
  int64_t log_every = 1;
  double stop_below = 0;
  int64_t earlier_sweeps = 0;  // that the phases before it allow
  // The sweeps after which networks are tested on the way, counted within the phase; may be none.
  std::vector<int64_t> test_sweeps;

  // The name of one of its series in a tally.
  std::string series(const std::string& own) const {
    return name.empty() ? own : name + "\n" + own;
  }
  size_t summarised_outputs() const {
    return std::min(simulator.graph().outputs.size(), kMostOutputsSummarised);
  }
};

struct Project {
  std::vector<Phase> phases;  // at least one
  Notation notation;
  std::vector<std::string> unit_names;  // by slot; empty where there is none
  uint64_t seed = 0;
  std::shared_ptr<const StartingWeights> starting_weights;  // else they are drawn

  int64_t example = 1;  // the participant whose weights and hidden states are summarised
  bool writes_trials = true;
  bool writes_weights = false;
  bool writes_activations = false;

  const backprop::Graph& graph() const { return phases[0].simulator.graph(); }
  bool has_phases() const { return !phases[0].name.empty(); }
  bool names_units() const {
    return std::any_of(unit_names.begin(), unit_names.end(),
                       [](const std::string& name) { return !name.empty(); });
  }
  template <class Test>
  bool any_phase(const Test& holds) const {
    return std::any_of(phases.begin(), phases.end(), holds);
  }
};

std::vector<Parameter> project_parameters();

// `parameters` are the phase's own.
Phase read_phase(const std::string& name, const Parameters& parameters,
                 const Configuration& configuration, const Notation& notation, Inputs& inputs);

Project read_project(const Parameters& parameters, Inputs& inputs);

// An InputError unless tables that name their units name the same ones, in the same order.
void require_same_units(const Material& first, const Material& other, const SourcePosition& where);

std::vector<IdleRule> idle_project_keys(const Project& project, const Parameters& parameters);

}  // namespace deltalab::tlearn
