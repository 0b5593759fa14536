// Which keys of a naming experiment change nothing.
#pragma once

#include <vector>

#include "core/idle_keys.h"
#include "families/naming/model.h"

namespace deltalab::naming {

std::vector<IdleRule> idle_naming_keys(const ModelKind& kind, const Parameters& experiment);

}  // namespace deltalab::naming
