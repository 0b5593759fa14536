// A network diverges when its weights or activations grow until they are infinite or NaN.
#pragma once

#include <cstdint>
#include <string>

#include "base/simulation.h"
#include "tlearn/simulator.h"

namespace deltalab::tlearn {

// "the weights or activations became infinite or NaN. The likely cause: ...". `by_learning` is
// whether the weights had changed by then.
std::string divergence_message(const Simulator& simulator, bool by_learning);

// Adds a participant who diverged after so many sweeps of training.
void tally_divergence(int64_t sweeps, Tally& tally);

// Adds a warning if any diverged, or the failure if there are no `survivors`. A network with linear
// nodes that learn, which is the kind that is apt to diverge, also gets the table "divergence".
void summarise_divergence(const Simulator& simulator, const Tally& everyone, double survivors,
                          PointSummary& summary);

}  // namespace deltalab::tlearn
