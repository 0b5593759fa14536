#pragma once

#include "analysis/fit/observations.h"

namespace deltalab::fit {

// Warns of what looks like a slip in the data, and would mislead the comparison.
void warn_of_oddities(const Observations& observations, Inputs& inputs);

}  // namespace deltalab::fit
