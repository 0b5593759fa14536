#include "base/memory.h"

#include <sys/resource.h>

namespace deltalab {

void require_memory(double bytes, const SourcePosition& where, std::string_view what) {
  constexpr double kMostBytes = 4e9;
  if (bytes > kMostBytes)
    reject(where, "{} needs {:.1f} GB of memory, and the limit is {} GB", what, bytes / 1e9,
           kMostBytes / 1e9);
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0 && bytes > static_cast<double>(limit.rlim_cur))
    reject(where, "{} needs {:.0f} MB of memory, and this process may have {:.0f} MB (ulimit -v)",
           what, bytes / 1e6, static_cast<double>(limit.rlim_cur) / 1e6);
}

}  // namespace deltalab
