// The headline of a tlearn project, in the terms that suit its task.
#pragma once

#include <string>
#include <vector>

#include "families/tlearn/phase_tally.h"

namespace deltalab::tlearn {

// Whether being right or wrong says how well the networks did. It does not where targets cannot be
// known for sure, or are amounts: there the error does.
bool is_judged_by_accuracy(const PhaseTally& tally);

std::vector<std::string> project_findings(const Project& project, const Tally& everyone);

}  // namespace deltalab::tlearn
