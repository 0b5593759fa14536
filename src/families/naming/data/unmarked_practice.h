// Practice trials under a name that does not say so for sure.
#pragma once

#include "families/naming/data/observations.h"

namespace deltalab::naming::fit {

// Warns if nearly all sessions open with a block, task or loop that has words of sets, and is short
// or is called "training" or the like.
void warn_of_unmarked_practice(const Observations& observations, Inputs& inputs);

}  // namespace deltalab::naming::fit
