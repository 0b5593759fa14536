#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/inputs.h"
#include "core/table.h"

namespace deltalab {

// `cell` in the form that parse_number reads, if it is a number with the decimal mark `mark`.
// Its thousands may be grouped by spaces or by the other mark.
std::optional<std::string> plain_number(std::string_view cell, char mark);

// Rewrites the table's columns of numbers with decimal points. A cell such as 1,234 follows the
// other numbers of its column, then those of the file; if they do not settle it, it stays as it
// is, so that only a use of that column is an error. `delimiter` is 0 for a workbook.
void use_decimal_points(Table& table, char delimiter, const TableOptions& options);

}  // namespace deltalab
