#pragma once

#include <string>
#include <string_view>

#include "base/inputs.h"
#include "base/table.h"

namespace deltalab {

// The one reader behind every table that a user supplies. `name` is the file's, for messages.
Table read_table(const std::string& name, std::string_view bytes, const TableOptions& options);

}  // namespace deltalab
