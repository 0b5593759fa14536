// In blocked-cyclic data, the column of sets often names the block's words ("mixed2") and not the
// word's category. Counted so, position would rise as fast in mixed blocks as in related ones.
#pragma once

#include <optional>

#include "families/naming/data/data_columns.h"

namespace deltalab::naming::fit {

// Gives a word in a mixed block the set that it has in the other blocks, or failing that one of
// its own. Returns the column as it was, if that changed it. `columns` must have a set.
std::optional<Column> restore_semantic_sets(DataTable& data, const DataColumns& columns,
                                            Inputs& inputs);

}  // namespace deltalab::naming::fit
