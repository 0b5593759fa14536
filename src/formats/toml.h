#pragma once

#include <string>
#include <string_view>

#include "core/settings.h"

namespace deltalab {

// In one table. Looking a key up takes time in proportion to their number.
inline constexpr size_t kMostKeys = 10'000;

// Keeps the order and the line of every key. `name` is the file's, for messages.
Settings parse_toml(std::string_view text, const std::string& name);

// A value as typed on a command line: TOML if it is that, and otherwise plain text.
Settings parse_value(const std::string& text, const SourcePosition& where);

}  // namespace deltalab
