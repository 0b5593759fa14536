#pragma once

#include "naming/model.h"
#include "naming/models/patterns.h"

namespace deltalab::naming {

// Seip's modified network, in which activation spreads back from the words to the features.
std::unique_ptr<const Model> spreading_model(const Patterns& patterns, ModelOptions options);

}  // namespace deltalab::naming
