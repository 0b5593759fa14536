#pragma once

#include "core/task.h"

namespace deltalab {

// Does a batch on `threads` threads, or with 0 on all that this process may use. The earliest
// exception is rethrown after everything before it is committed. With several threads, a piece
// that runs out of memory is tried again alone.
void run_batch(const Batch& batch, int threads);

// Does every batch of the task in that way.
template <class Value>
Value finish(Task<Value> task, int threads) {
  while (const Batch* batch = task.next_batch()) run_batch(*batch, threads);
  return task.result();
}

}  // namespace deltalab
