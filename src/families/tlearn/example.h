// The one participant whose weights, activations and responses are summarised.
#pragma once

#include <string>
#include <vector>

#include "backprop/hidden_space.h"
#include "families/tlearn/participants.h"
#include "families/tlearn/phase_tally.h"

namespace deltalab::tlearn {

// Of the selected hidden nodes, from Responses::item_activations. No items if there are no such
// nodes.
backprop::States hidden_states(const Phase& phase, std::span<const double> item_activations);

void tally_example(const Phase& phase, const Outcome& outcome, Tally& tally);

// To a summarised test pattern; empty if there are no symbols, or the example diverged.
std::string example_response(const PhaseTally& tally, size_t pattern);

// Those whose names begin with example_.
std::vector<Table> example_tables(const Project& project, const PhaseTally& tally);

}  // namespace deltalab::tlearn
