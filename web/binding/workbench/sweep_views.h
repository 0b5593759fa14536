// One pattern going through a tlearn network, as the live screen shows it.
#pragma once

#include "families/tlearn/responses.h"
#include "jobs/stepped_tlearn.h"

namespace deltalab::web {

// The last sweep of training; none if there has been none since training began afresh.
Settings last_sweep_tree(const SteppedTlearn& network);

// `responses` are of the project's test, with all their activations.
Settings test_pattern_tree(const tlearn::Project& project, const tlearn::Responses& responses,
                           size_t pattern);

// What a copy of the network, with its nodes at 0, makes of `input`.
Settings probe_tree(SteppedTlearn copy, const std::string& input);

}  // namespace deltalab::web
