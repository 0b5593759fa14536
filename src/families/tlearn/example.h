// The one participant whose weights, activations and responses are summarised.
#pragma once

#include <string>
#include <vector>

#include "families/tlearn/participants.h"
#include "families/tlearn/phase_tally.h"

namespace deltalab::tlearn {

void tally_example(const Phase& phase, const Outcome& outcome, Tally& tally);

// To a summarised test pattern; empty if there are no symbols, or the example diverged.
std::string example_response(const PhaseTally& tally, size_t pattern);

// Those whose names begin with example_.
std::vector<Table> example_tables(const Project& project, const PhaseTally& tally);

}  // namespace deltalab::tlearn
