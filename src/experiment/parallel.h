#pragma once

#include <cstdint>
#include <functional>

#include "base/monitor.h"

namespace deltalab {

inline constexpr int kUsualBacklog = 8;

// The second, serial half of a piece of work.
using Commit = std::function<void()>;

// The processors that this process may use, which on a cluster is fewer than the machine has.
int available_threads();

// Calls work(first) ... work(end - 1) on `threads` threads (0: all available), and runs what each
// returns on the calling thread, in that order. Only a few results wait at a time. Progress is
// reported under `task`, the first warning is passed on, and the earliest exception is rethrown
// after everything before it is committed. With several threads, a piece that runs out of memory
// is tried again alone. About `backlog` pieces a thread may wait to be committed.
void run_in_order(int64_t first, int64_t end, int threads,
                  const std::function<Commit(int64_t index, const Monitor&)>& work,
                  const std::string& task, const Monitor& monitor, int backlog = kUsualBacklog);

}  // namespace deltalab
