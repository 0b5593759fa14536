#pragma once

#include "base/inputs.h"

namespace deltalab::fit {

// Tells `inputs` of the keys that were given but do not bear on a fit.
void report_unused_keys(const Parameters& parameters, Inputs& inputs);

}  // namespace deltalab::fit
