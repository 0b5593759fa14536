// Which row of a sheet holds the column names.
#pragma once

#include <cstddef>

#include "formats/sheet.h"

namespace deltalab {

// The index of the first row that is not a title or a comment. The sheet has rows.
size_t first_table_row(const Sheet& sheet);

// Whether that row is already data, as in an embedding that is saved without column names.
bool is_headerless(const Sheet& sheet, size_t first_row);

bool names_words(const SheetRow& row);

}  // namespace deltalab
