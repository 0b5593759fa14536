#pragma once

#include "families/naming/data/observations.h"

namespace deltalab::naming::fit {

// Warns of what looks like a slip in the data, and would mislead the comparison.
void warn_of_oddities(const Observations& observations, Inputs& inputs);

}  // namespace deltalab::naming::fit
