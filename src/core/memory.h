#pragma once

#include <string_view>

#include "core/errors.h"

namespace deltalab {

// NOLINTBEGIN(bugprone-dynamic-static-initializers): both begin as constants
// The bytes that the process may have. There is no limit until a host puts its own function here.
extern double (*memory_allowance)();
// What sets that limit, for messages.
extern const char* memory_allowance_origin;
// NOLINTEND(bugprone-dynamic-static-initializers)

// Refuses, as a TooLarge that names `what`, more than the process may have.
void require_allowance(double bytes, const SourcePosition& where, std::string_view what);

// Call before allocating. It also refuses more than 4 GB in one piece of work, on any machine.
void require_memory(double bytes, const SourcePosition& where, std::string_view what);

}  // namespace deltalab
