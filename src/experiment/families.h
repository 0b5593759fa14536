#pragma once

#include <span>

#include "base/simulation.h"

namespace deltalab {

std::span<const Family> families();

// The family whose networks include `kind`, a value of model.kind; the first if that is null.
const Family& family_of(const Settings* kind);

}  // namespace deltalab
