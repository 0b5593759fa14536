#pragma once

#include <string_view>

#include "base/errors.h"

namespace deltalab {

// Call before allocating. Refuses, as an InputError that names `what`, more than 4 GB in one piece
// of work, or more than the process may have.
void require_memory(double bytes, const SourcePosition& where, std::string_view what);

}  // namespace deltalab
