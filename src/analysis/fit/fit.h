// Fits a naming model to people's trials. docs/fit.md gives the method.
#pragma once

#include <functional>

#include "analysis/fit/understanding.h"
#include "base/inputs.h"
#include "base/monitor.h"
#include "experiment/digest.h"

namespace deltalab::fit {

// `parameters` are those of a naming experiment with a seed. Before any network runs, notes about
// the inputs go to `monitor`, and `on_read` is called. The result does not depend on `threads`
// (0: all available).
Digest fit_model(const Parameters& parameters, Inputs& inputs, int threads, const Monitor& monitor,
                 const std::function<void(const Understanding&)>& on_read);

}  // namespace deltalab::fit
