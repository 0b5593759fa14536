// Cells that stand for no value, in a file or a DataFrame alike.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/table.h"

namespace deltalab {

// NA and its like, as R, pandas and Excel write them.
bool means_missing(std::string_view cell);

// Makes such cells missing, except in a column of words or features, where they may be meant.
// A spreadsheet's errors, such as #REF!, are missing in any column, and are added to `notes`.
void clear_missing_marks(Table& table, std::vector<std::string>& notes);
bool has_missing_marks(const Table& table);

}  // namespace deltalab
