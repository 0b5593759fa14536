#pragma once

#include <span>
#include <vector>

#include "families/naming/data/data_columns.h"

namespace deltalab::naming::fit {

// The rows of people's trials, in the order in which they happened.
struct OrderedData {
  const DataTable& table;
  const DataColumns& columns;
  std::span<const size_t> rows;        // of each trial
  const std::vector<bool>& is_filler;  // by row
};

}  // namespace deltalab::naming::fit
