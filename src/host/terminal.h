// What the commands print. Users' text goes through legible(), so it cannot steer the terminal.
#pragma once

#include <chrono>
#include <span>
#include <string>

#include "core/table.h"

namespace deltalab {

// One line on standard error with a bar and the time left. It stays silent unless that is a
// terminal, and for work that is over in a moment.
class ProgressBar {
 public:
  void show(const std::string& task, double done);
  // Call before printing anything else.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  std::string task_;
  double done_at_start_ = 0;
  Clock::time_point started_;
  Clock::time_point drawn_;
  bool visible_ = false;
};

// Broken into lines at spaces, and ended with a line end.
std::string wrapped(const std::string& paragraph);

// "KIND: MESSAGE" on standard error.
void print_message(std::string_view kind, std::string_view message);

// The first `most_rows` rows of `columns` (all, if empty), aligned, with reals to `decimals`
// places.
std::string aligned(const Table& table, std::span<const std::string> columns = {},
                    size_t most_rows = 1000, int decimals = 2);

}  // namespace deltalab
