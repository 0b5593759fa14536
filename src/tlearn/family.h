#pragma once

#include "base/simulation.h"

namespace deltalab::tlearn {

// Experiments whose model is a tlearn project.
Family family();

}  // namespace deltalab::tlearn
