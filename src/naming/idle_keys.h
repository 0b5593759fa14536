// Which keys of a naming experiment change nothing.
#pragma once

#include <vector>

#include "base/idle_keys.h"

namespace deltalab::naming {

std::vector<IdleRule> idle_naming_keys(const Parameters& experiment);

}  // namespace deltalab::naming
