#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "core/monitor.h"

namespace deltalab::python {

// A Monitor that never calls Python. The work runs on a thread of its own, without the GIL, while
// the caller's thread looks in here and stays free to take Ctrl-C.
class Watch {
 public:
  const Monitor& monitor() const { return monitor_; }
  void cancel() { cancelled_ = true; }

  // The task in hand, and how much of it is done.
  std::pair<std::string, double> progress() {
    const std::scoped_lock lock(mutex_);
    return progress_;
  }

  std::vector<std::string> take_warnings() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(warnings_, {});
  }

 private:
  void keep_progress(const std::string& task, double done) {
    const std::scoped_lock lock(mutex_);
    progress_ = {task, done};
  }

  void keep_warning(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    warnings_.push_back(message);
  }

  std::atomic<bool> cancelled_ = false;
  std::mutex mutex_;
  std::pair<std::string, double> progress_;
  std::vector<std::string> warnings_;
  Monitor monitor_{
      .cancelled = [this] { return cancelled_.load(); },
      .on_progress = [this](const std::string& task, double done) { keep_progress(task, done); },
      .on_warning = [this](const std::string& message) { keep_warning(message); }};
};

}  // namespace deltalab::python
