// What the networks that are driven from outside have in common.
#pragma once

#include <string_view>

#include "core/parameters.h"
#include "jobs/source.h"

namespace deltalab {

// The experiment's parameters, with a seed. It is an InputError if the experiment is not of this
// family, or has a sweep, or if `participant` is below 1.
Parameters stepped_parameters(const ExperimentSource& source, std::string_view family,
                              int64_t participant);

}  // namespace deltalab
