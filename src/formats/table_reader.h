#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/inputs.h"
#include "core/table.h"

namespace deltalab {

// The one reader behind every table that a user supplies: delimited text or an xlsx workbook,
// gzipped or not. `name` is the file's, for messages. What was passed over is added to `notes`.
//
// Every column is text in Unicode's normal form C, and numbers have decimal points. Cells are
// missing as formats/missing_marks.h says. A table of numbers without a header has header_line 0
// and placeholder names.
Table read_table(const std::string& name, std::string_view bytes, const TableOptions& options,
                 std::vector<std::string>* notes = nullptr);

}  // namespace deltalab
