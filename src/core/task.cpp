#include "core/task.h"

namespace deltalab {

const Batch* TaskFrame::next_batch() {
  while (!handle.done() && !failure) {
    if (const Batch* inner = awaited != nullptr ? awaited->next_batch() : nullptr) return inner;
    awaited = nullptr;
    handle.resume();
    if (batch != nullptr) return std::exchange(batch, nullptr);
  }
  return nullptr;
}

bool TaskFrame::step() {
  if (!stepped || stepped->first == stepped->end || failure) {
    const Batch* next = next_batch();
    if (next != nullptr) stepped = *next;
    has_warned = false;
    return next != nullptr;
  }
  const Monitor& monitor = stepped->monitor;
  const Monitor worker{.cancelled = monitor.cancelled,
                       .on_warning = [&](const std::string& message) {
                         if (!std::exchange(has_warned, true)) monitor.warn(message);
                       }};
  try {
    monitor.throw_if_cancelled();
    stepped->work(stepped->first++, worker)();
    monitor.progress(stepped->label, static_cast<double>(stepped->first) / stepped->end);
  } catch (...) {
    unhandled_exception();
  }
  return !failure;
}

}  // namespace deltalab
