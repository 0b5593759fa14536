#pragma once

#include <string>
#include "core/family.h"

namespace deltalab {

// Every key of every family, from the declarations, as Markdown. docs/keys.md is this text.
std::string key_reference(Families families);
// The same for programs. docs/architecture.md gives the format.
std::string keys_json(Families families);
// One key of that.
Settings key_tree(const Parameter& key);

}  // namespace deltalab
