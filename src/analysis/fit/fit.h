// Fits a naming model to people's trials. docs/fit.md gives the method.
#pragma once

#include "base/inputs.h"
#include "base/monitor.h"
#include "experiment/digest.h"

namespace deltalab::fit {

// `parameters` are those of a naming experiment with a seed. Notes about the inputs go to `monitor`
// before the work starts. The result does not depend on `threads` (0: all available).
Digest fit_model(const Parameters& parameters, Inputs& inputs, int threads, const Monitor& monitor);

}  // namespace deltalab::fit
