#pragma once

#include <string>
#include <string_view>

#include "base/settings.h"

namespace deltalab {

// Keeps the order and the line of every key. `name` is the file's, for messages.
Settings parse_toml(std::string_view text, const std::string& name);

// A value as typed on a command line: TOML if it is that, and otherwise plain text.
Settings parse_value(const std::string& text, const SourcePosition& where);

}  // namespace deltalab
