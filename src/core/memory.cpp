#include "core/memory.h"

#include <algorithm>
#include <limits>

namespace deltalab {

double (*memory_allowance)() = [] { return std::numeric_limits<double>::infinity(); };
const char* memory_allowance_origin = "ulimit -v";

void require_allowance(double bytes, const SourcePosition& where, std::string_view what) {
  constexpr double kForTheProgram = 1e8;  // its code, its libraries and one thread's heap
  if (bytes > memory_allowance() - std::min(kForTheProgram, memory_allowance() / 2))
    reject<TooLarge>(
        where, "{} needs {:.0f} MB of memory, and this process may have {:.0f} MB ({})", what,
        (bytes + kForTheProgram) / 1e6, memory_allowance() / 1e6, memory_allowance_origin);
}

void require_memory(double bytes, const SourcePosition& where, std::string_view what) {
  constexpr double kMostBytes = 4e9;
  if (bytes > kMostBytes)
    reject(where, "{} needs {:.1f} GB of memory, and the limit is {} GB", what, bytes / 1e9,
           kMostBytes / 1e9);
  require_allowance(bytes, where, what);
}

}  // namespace deltalab
