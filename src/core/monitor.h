#pragma once

#include <functional>
#include <string>

#include "core/errors.h"

namespace deltalab {

// How long work talks to whoever started it. Any member may be empty.
struct Monitor {
  // Polled from any thread, at least ten times a second, so it must be cheap.
  std::function<bool()> cancelled;
  // `done` runs from 0 to 1 within a task. Called only on the thread that started the work.
  std::function<void(const std::string& task, double done)> on_progress;
  // Called only on the thread that started the work.
  std::function<void(const std::string& message)> on_warning;
  // The same, for what was dropped, merged or assumed. If it is empty, notes count as warnings.
  std::function<void(const std::string& message)> on_note;

  void throw_if_cancelled() const {
    if (cancelled && cancelled()) throw Interrupted();
  }
  void progress(const std::string& task, double done) const {
    if (on_progress) on_progress(task, done);
  }
  void warn(const std::string& message) const {
    if (on_warning) on_warning(message);
  }
  void note(const std::string& message) const {
    if (const auto& tell = on_note ? on_note : on_warning) tell(message);
  }
};

}  // namespace deltalab
