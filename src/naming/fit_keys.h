#pragma once

#include <vector>

#include "base/parameters.h"

namespace deltalab::naming {

// The sections [data] and [fit]. Only a fit reads them; they belong to the family so that one
// experiment file serves both `run` and `fit`.
std::vector<Parameter> fit_parameters();

}  // namespace deltalab::naming
