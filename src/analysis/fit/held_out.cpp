#include "analysis/fit/held_out.h"

#include <algorithm>

#include "experiment/parallel.h"

namespace deltalab::fit {
namespace {

// Each person's squared error, with the slope of those whom `nuisance` trains on.
std::vector<double> errors_with(const Scored& scored, const Nuisance& nuisance,
                                std::vector<double> times, std::span<const double> predictor,
                                bool may_be_negative) {
  const std::vector<double> x = nuisance.residuals(predictor);
  double product = 0;
  double spread = 0;
  for (size_t i = 0; i < x.size(); ++i) {
    if (!nuisance.trains_on(scored.person[i])) continue;
    product += x[i] * times[i];
    spread += x[i] * x[i];
  }
  constexpr double kRounding = 1e-12;
  const double slope =
      spread > kRounding && (product > 0 || may_be_negative) ? product / spread : 0;
  for (size_t i = 0; i < x.size(); ++i) times[i] -= slope * x[i];
  return products_by_person(scored, times, times);
}

}  // namespace

size_t fold_count(const Scored& scored) {
  constexpr size_t kMostFolds = 50;
  return std::min(scored.people, kMostFolds);
}

HeldOutErrors held_out_errors(const Scored& scored,
                              std::span<const std::shared_ptr<const Prediction>> predictions,
                              int threads, const Monitor& monitor) {
  const std::vector<double> zeros(scored.people);
  HeldOutErrors errors{zeros, zeros, zeros};
  const size_t folds = fold_count(scored);
  const auto run_fold = [&](int64_t fold, const Monitor& /*worker*/) -> Commit {
    std::vector<bool> training(scored.people, true);
    for (size_t person = fold; person < scored.people; person += folds) training[person] = false;
    const Nuisance nuisance(scored, training, Priming::kTakenOut);
    const std::vector<double> times = nuisance.residuals(scored.rt);
    const HeldOutErrors own{products_by_person(scored, times, times),
                            errors_with(scored, nuisance, times, scored.position, true),
                            errors_with(scored, nuisance, times, predictions[fold]->boosts, false)};
    return [&errors, own, fold, folds] {
      for (size_t person = fold; person < own.model.size(); person += folds) {
        errors.no_effect[person] = own.no_effect[person];
        errors.position[person] = own.position[person];
        errors.model[person] = own.model[person];
      }
    };
  };
  run_in_order(0, folds, threads, run_fold, "Predicting held-out people", monitor);
  return errors;
}

Estimate gain(const HeldOutErrors& errors, std::span<const double> better,
              std::span<const double> worse) {
  std::vector<double> saved(better.size());
  for (size_t person = 0; person < saved.size(); ++person)
    saved[person] = 100 * (worse[person] - better[person]);
  return pooled_ratio(saved, errors.no_effect);
}

Estimate pooled_ratio(std::span<const double> top, std::span<const double> bottom) {
  Moments tops;
  Moments bottoms;
  Moments differences;
  for (size_t person = 0; person < top.size(); ++person) {
    if (bottom[person] == 0) continue;
    tops.add(top[person]);
    bottoms.add(bottom[person]);
    differences.add(top[person] - bottom[person]);
  }
  return ratio_estimate(tops, bottoms, differences);
}

}  // namespace deltalab::fit
