#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/sheet.h"

namespace deltalab {

bool is_zip_archive(std::string_view bytes);

// The visible sheets of an xlsx file that have cells, or only the sheet `wanted`. Cells hold what
// was stored, not what a number format would show. A cell merged downwards fills its rows.
std::vector<Sheet> read_workbook(const std::string& name, std::string_view bytes,
                                 const std::string& wanted);

}  // namespace deltalab
