// Where `deltalab tlearn -E` puts its error log, so that training's log is never lost to a test or
// to resumed training.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace deltalab {

// A run's logged errors, one a line.
struct ErrorLog {
  std::string lines;
  int64_t every = 1;  // sweeps a line
  int64_t first = 0;  // sweeps of training before the run
  int64_t last = 0;   // and after it
};

struct SavedLog {
  std::vector<std::string> files;
  std::string note;  // why the log is not simply ROOT.err, if it is not
};

// Training from the start replaces ROOT.err. Resumed training adds to it if it ends where the run
// began, and otherwise writes ROOT.FIRST-LAST.err.
SavedLog save_training_log(const std::string& root, const ErrorLog& log);

// `name` is a project's root, or a .data file. The log goes to NAME.err unless that is training's.
// A project also gets NAME.test.err, by which a later run knows a test's log.
SavedLog save_test_log(const std::string& name, const ErrorLog& log);

}  // namespace deltalab
