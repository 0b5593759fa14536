#pragma once

#include <string>

namespace deltalab {

// Every key of every family, from the declarations, as Markdown. docs/keys.md is this text.
std::string key_reference();

}  // namespace deltalab
