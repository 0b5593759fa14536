// The straight line from a predictor (boosts, or ordinal position) to milliseconds.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/fit/nuisance.h"
#include "analysis/fit/replay.h"

namespace deltalab::fit {

struct Link {
  // With an interval that takes people, not trials, as independent. Missing if the intercepts
  // and the trend leave nothing of the predictor.
  Estimate slope;
  // How many times larger the slope's variance is than if trials were independent; at least 1.
  double design_effect = 1;
  std::vector<double> residuals;  // of the times
};

// What a replay predicts for the scored trials.
struct Prediction {
  std::vector<double> boosts;
  int64_t unnamed = 0;  // trials that no network named correctly, which get their word's mean
  // The share of the variance left in `boosts` by the intercepts and trend that is simulation
  // error.
  double simulation_share = 0;
};

// Regressions on everyone's trials. `scored` must outlive this.
class Linker {
 public:
  Linker(const Scored& scored, Priming priming);

  const Scored& scored() const { return scored_; }
  // Of the times, under the baseline of no effect.
  const std::vector<double>& residuals() const { return times_; }
  // People with a scored trial.
  size_t contributors() const { return contributors_; }

  Link link(std::span<const double> predictor) const;
  Prediction predict(const Replay& replay) const;

 private:
  const Scored& scored_;
  Nuisance nuisance_;
  std::vector<double> times_;
  size_t contributors_;
};

// Each person's sum of the products.
std::vector<double> products_by_person(const Scored& scored, std::span<const double> a,
                                       std::span<const double> b);

double total(std::span<const double> values);

}  // namespace deltalab::fit
