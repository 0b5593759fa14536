#pragma once

#include <string>
#include <string_view>

#include "core/inputs.h"
#include "formats/sheet.h"

namespace deltalab {

// The cells of CSV and its relatives. `text` is UTF-8. Unless `options` name the delimiter, it is
// the one that cuts most of the first rows into the same number of cells.
Sheet read_delimited(const std::string& name, std::string_view text, const TableOptions& options);

}  // namespace deltalab
