#pragma once

#include "naming/model.h"
#include "naming/models/patterns.h"

namespace deltalab::naming {

// Oppenheim's network and Seip's extended one, which differ only in their inputs.
std::unique_ptr<const Model> feedforward_model(const Patterns& patterns, ModelOptions options);

}  // namespace deltalab::naming
