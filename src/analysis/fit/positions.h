// Ordinal position, and how often a word has been named.
#pragma once

#include "analysis/fit/observations.h"
#include "analysis/fit/ordered_data.h"

namespace deltalab::fit {

// Fills in `repetition`, and each trial's position and what it says of earlier namings. Positions
// are counted afresh in each presentation: one pass through the list, or one cycle of a block.
void assign_positions(const OrderedData& data, Inputs& inputs, Observations& observations);

}  // namespace deltalab::fit
