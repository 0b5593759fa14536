#pragma once

#include "jobs/system.h"

namespace deltalab {

// The machine that the program runs on.
const System& this_machine();

}  // namespace deltalab
