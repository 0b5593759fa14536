// Ordinal position, and how often a word has been named.
#pragma once

#include "families/naming/data/observations.h"
#include "families/naming/data/ordered_data.h"

namespace deltalab::naming::fit {

// Fills in `repetition`, and each trial's position and what it says of earlier namings. Positions
// are counted afresh in each presentation: one pass through the list, or one cycle of a block.
void assign_positions(const OrderedData& data, Inputs& inputs, Observations& observations);

}  // namespace deltalab::naming::fit
