#pragma once

#include <string>
#include <string_view>

#include "core/settings.h"

namespace deltalab {

// In the order of the tree. A table is written out whole, under "$columns".
std::string to_json(const Settings& settings, bool indented = true);

// The reverse. Positions name the file, but no line.
Settings parse_json(std::string_view text, const std::string& name);

// An InputError if parsing the text would take too much depth, time or memory.
void check_json_size(std::string_view text, const std::string& name);

}  // namespace deltalab
