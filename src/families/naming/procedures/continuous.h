#pragma once

#include "families/naming/procedure.h"

namespace deltalab::naming {

// Every word is named once, with members of a set some trials apart (Howard et al. 2006).
ProcedureKind continuous_kind();

}  // namespace deltalab::naming
