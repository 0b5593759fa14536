#pragma once

#include <string_view>

#include "base/errors.h"

namespace deltalab {

// The address space that the process may have (ulimit -v), in bytes; infinity if there is no limit.
double memory_allowance();

// Call before allocating. Refuses, as an InputError that names `what`, more than 4 GB in one piece
// of work, or more than the process may have.
void require_memory(double bytes, const SourcePosition& where, std::string_view what);

}  // namespace deltalab
