// Infant-controlled habituation: familiarisation ends when looking has fallen far enough.
#pragma once

#include <cstddef>
#include <vector>

#include "core/parameters.h"

namespace deltalab::habituation {

// The defaults are PyHab's.
struct Criterion {
  size_t window = 3;  // trials
  double ratio = 0.5;
  bool longest_baseline = false;  // the window with most looking so far, not the first
  bool fixed_windows = false;     // trials 1-3, 4-6, ..., not 1-3, 2-4, ...
  bool overlap = false;           // the window may share trials with the baseline
  size_t max_trials = 14;
};

std::vector<Parameter> criterion_parameters();
Criterion read_criterion(const Parameters& parameters);

// Follows one infant's trials.
class CriterionWatch {
 public:
  explicit CriterionWatch(const Criterion& criterion) : criterion_(&criterion) {}

  // Whether the criterion is met with this trial.
  bool add_trial(double looking);

 private:
  const Criterion* criterion_;
  std::vector<double> looking_;
  double baseline_ = 0;
  size_t baseline_end_ = 0;  // its last trial; 0 until there is one
};

}  // namespace deltalab::habituation
