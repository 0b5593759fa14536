#pragma once

#include "families/naming/procedure.h"

namespace deltalab::naming {

// Exactly the user's sequence of words.
ProcedureKind list_kind();

}  // namespace deltalab::naming
