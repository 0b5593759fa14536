#pragma once

#include <string_view>

#include "core/errors.h"

namespace deltalab {

// The bytes that the process may have. There is no limit until a host puts its own function here.
extern double (*memory_allowance)();
// What sets that limit, for messages.
extern const char* memory_allowance_origin;

// Refuses, as a TooLarge that names `what`, more than the process may have.
void require_allowance(double bytes, const SourcePosition& where, std::string_view what);

// Call before allocating. It also refuses more than 4 GB in one piece of work, on any machine.
void require_memory(double bytes, const SourcePosition& where, std::string_view what);

}  // namespace deltalab
