// The [model] and [test] sections of a naming experiment.
#pragma once

#include <memory>
#include <vector>

#include "base/parameters.h"
#include "lexicon/vocabulary.h"
#include "naming/models/patterns.h"
#include "naming/network.h"

namespace deltalab::naming {

std::vector<Parameter> model_parameters();

Dynamics training_dynamics(const Parameters& parameters);
// The model's values, with those under [test] in their place.
Dynamics test_dynamics(const Parameters& parameters);

// What the network of model.kind sees of each word.
Patterns model_patterns(const Parameters& parameters, const Vocabulary& vocabulary);

struct ModelOptions {
  bool residual = false;     // some Dynamics will have residual activation
  bool inspectable = false;  // Network::weights will be called
};

// `vocabulary` is what the network learns, from learnable_subset.
std::unique_ptr<const Model> make_model(const Parameters& parameters, const Vocabulary& vocabulary,
                                        ModelOptions options);

}  // namespace deltalab::naming
