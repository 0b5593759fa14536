#pragma once

#include "core/family.h"

namespace deltalab::tlearn {

// Experiments whose model is a tlearn project.
Family family();

}  // namespace deltalab::tlearn
