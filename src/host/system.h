#pragma once

#include "jobs/system.h"

namespace deltalab {

// The machine that the program runs on.
const System& this_machine();

// The limit of `ulimit -v`, or infinity. A front end makes this the core's memory_allowance.
double address_space_limit();

}  // namespace deltalab
