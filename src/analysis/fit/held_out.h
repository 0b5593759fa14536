// How well the model and its baselines predict people whom they were not fitted to.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "analysis/fit/link.h"

namespace deltalab::fit {

// Person p is held out in fold p % fold_count: alone, unless there are very many people.
size_t fold_count(const Scored& scored);

// Each person's sum of squared errors when held out.
struct HeldOutErrors {
  std::vector<double> no_effect, position, model;
};

// `predictions` has, for each fold, the one that suits the other folds best. The model may not
// use a negative link.
HeldOutErrors held_out_errors(const Scored& scored,
                              std::span<const std::shared_ptr<const Prediction>> predictions,
                              int threads, const Monitor& monitor);

// How much less error `better` has than `worse`, in per cent of the error with no effect. The
// interval pairs the two within each person.
Estimate gain(const HeldOutErrors& errors, std::span<const double> better,
              std::span<const double> worse);

// sum(top) / sum(bottom), where each pair is one person's. Those with a bottom of 0 do not count.
Estimate pooled_ratio(std::span<const double> top, std::span<const double> bottom);

}  // namespace deltalab::fit
