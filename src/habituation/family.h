#pragma once

#include "base/simulation.h"

namespace deltalab::habituation {

// Infants' looking times, by Thomas's (2004) threshold model or an autoencoder.
Family family();

}  // namespace deltalab::habituation
