#pragma once

#include "base/simulation.h"

namespace deltalab::naming {

// Picture naming: Oppenheim, Dell and Schwartz's network, and Seip's two extensions.
Family family();

}  // namespace deltalab::naming
