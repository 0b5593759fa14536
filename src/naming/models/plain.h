// The plain twins of the fast networks: double precision, and written as the equations are.
#pragma once

#include "naming/model.h"
#include "naming/models/patterns.h"

namespace deltalab::naming {

std::unique_ptr<const Model> plain_feedforward_model(const Patterns& patterns,
                                                     ModelOptions options);
std::unique_ptr<const Model> plain_spreading_model(const Patterns& patterns, ModelOptions options);

}  // namespace deltalab::naming
