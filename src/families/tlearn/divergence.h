// A network diverges when its weights or activations grow until they are infinite or NaN.
#pragma once

#include <cstdint>
#include <string>

#include "core/simulation.h"
#include "families/tlearn/simulator.h"

namespace deltalab::tlearn {

// "the weights or activations became infinite or NaN. The likely cause: ...". `by_learning` is
// whether the weights had changed by then.
std::string divergence_message(const Simulator& simulator, bool by_learning);

// As report_divergence. A network with linear nodes that learn, which is the kind that is apt to
// diverge, also gets the table "divergence".
void summarise_divergence(const Simulator& simulator, const Tally& everyone, double survivors,
                          PointSummary& summary);

}  // namespace deltalab::tlearn
