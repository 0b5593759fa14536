// Keys that one phase has in place of the experiment's.
#pragma once

#include <string>
#include <vector>

#include "core/parameters.h"

namespace deltalab::tlearn {

Parameter phases_parameter();

// What a phase calls one of the experiment's keys: "sweeps" for "training.sweeps".
std::string name_in_phase(const std::string& key);

// The experiment's parameters with the keys of `phase`, which is as an entry of [phases]. Unless it
// `is_last`, the experiment's own lesion is left out.
Parameters phase_parameters(const Parameters& experiment, const Settings& phase, bool is_last);

struct PhaseParameters {
  std::string name;  // empty if the experiment has no [phases]
  Parameters parameters;
};
std::vector<PhaseParameters> read_phases(const Parameters& experiment);

}  // namespace deltalab::tlearn
