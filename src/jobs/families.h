#pragma once

#include "core/family.h"

namespace deltalab {

// The first is that of an experiment that names no model.
Families built_in_families();

}  // namespace deltalab
