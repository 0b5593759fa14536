// People's rates of the named types of error, against the model's.
#pragma once

#include <vector>

#include "families/naming/fit/replay.h"
#include "fitting/profile.h"

namespace deltalab::naming::fit {

// Rates are over target trials that were correct or had an error of a named type, for people and
// networks alike: the model has no coughs, and people's other errors say nothing about it.
class ErrorRates {
 public:
  explicit ErrorRates(const Observations& observations);

  bool any_named() const { return types_.size() > 1; }
  // Multinomial, with the dispersion of the counts between people.
  fitting::GoodnessOfFit misfit(const Replay& replay) const;
  // Whether the rate is known far better for the networks than for people, or is plainly not
  // theirs.
  bool has_enough_networks(const Replay& replay) const;
  // "errors": error_type, source (people, model) and percent, with an interval for people.
  Table table(const ResponseCounts& model) const;

 private:
  double counted_in(const ResponseCounts& counts) const;
  double errors_in(const ResponseCounts& counts) const;
  // Of people's rate, over its square.
  double relative_variance() const;

  std::vector<size_t> types_;  // the named ones, then correct
  std::vector<ResponseCounts> people_;
  ResponseCounts everyone_{};
  double dispersion_ = 1;
};

}  // namespace deltalab::naming::fit
