#pragma once

#include "core/lists.h"
#include "core/settings.h"

namespace deltalab {

Settings list_of(const auto& values) { return Settings::list({values.begin(), values.end()}); }

// Of what `convert` gives for each item.
Settings list_of(const auto& items, const auto& convert) { return list_of(mapped(items, convert)); }

}  // namespace deltalab
