#pragma once

#include "families/naming/procedure.h"

namespace deltalab::naming {

// Small sets of words are named over and over, a set a block.
ProcedureKind blocked_cyclic_kind();

}  // namespace deltalab::naming
