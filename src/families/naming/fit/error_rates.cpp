#include "families/naming/fit/error_rates.h"

#include <algorithm>
#include <cmath>

#include "fitting/comparison.h"

namespace deltalab::naming::fit {

namespace {

// Of the networks' mean rate, over its square.
double relative_simulation_variance(const Replay& replay) {
  const Moments& errors = replay.errors();
  return errors.mean() > 0 ? errors.variance() / errors.count / errors.mean() / errors.mean() : 0;
}

}  // namespace

ErrorRates::ErrorRates(const Observations& observations) : people_(observations.people.size()) {
  for (size_t type = 0; type < kErrorTypes.size(); ++type)
    if (observations.named_errors[type]) types_.push_back(type);
  types_.push_back(static_cast<size_t>(Response::kCorrect));
  for (const Sitting& sitting : observations.sittings) {
    for (size_t index = sitting.begin; index < sitting.end; ++index) {
      const Trial& trial = observations.trials[index];
      if (!trial.is_target() || trial.response == Response::kOther) continue;
      people_[sitting.person][static_cast<size_t>(trial.response)] += 1;
      everyone_[static_cast<size_t>(trial.response)] += 1;
    }
  }
  double pearson = 0;
  for (const ResponseCounts& person : people_) {
    for (const size_t type : types_) {
      const double expected = counted_in(person) * everyone_[type] / counted_in(everyone_);
      if (expected > 0) pearson += (person[type] - expected) * (person[type] - expected) / expected;
    }
  }
  if (any_named())
    dispersion_ = std::max(1.0, pearson / ((people_.size() - 1) * (types_.size() - 1)));
}

double ErrorRates::counted_in(const ResponseCounts& counts) const {
  double sum = 0;
  for (const size_t type : types_) sum += counts[type];
  return sum;
}

double ErrorRates::errors_in(const ResponseCounts& counts) const {
  return counted_in(counts) - counts[types_.back()];
}

double ErrorRates::relative_variance() const {
  return dispersion_ / std::max(1.0, errors_in(everyone_));
}

bool ErrorRates::has_enough_networks(const Replay& replay) const {
  constexpr double kNegligible = 0.05;
  const auto log_rate = [&](const ResponseCounts& counts) {
    return std::log((errors_in(counts) + 1) / (counted_in(counts) + 1));
  };
  const double simulated = relative_simulation_variance(replay);
  const double gap = std::abs(log_rate(replay.responses()) - log_rate(everyone_));
  return simulated <= kNegligible * relative_variance() ||
         gap > 4 * std::sqrt(simulated + relative_variance());
}

fitting::GoodnessOfFit ErrorRates::misfit(const Replay& replay) const {
  const ResponseCounts& model = replay.responses();
  // Half a trial of each type keeps the logarithm finite where no network made that error.
  constexpr double kPrior = 0.5;
  const double simulated = counted_in(model) + kPrior * types_.size();
  fitting::GoodnessOfFit misfit{.dispersion = dispersion_};
  for (const size_t type : types_) {
    const double expected = counted_in(everyone_) * (model[type] + kPrior) / simulated;
    if (everyone_[type] > 0)
      misfit.deviance += 2 * everyone_[type] * std::log(everyone_[type] / expected);
  }
  // The deviance's slope against the logarithm of the model's rate, times that logarithm's error.
  const double surplus =
      counted_in(everyone_) * errors_in(model) / simulated - errors_in(everyone_);
  misfit.sd = 2 * std::abs(surplus) * std::sqrt(relative_simulation_variance(replay));
  return misfit;
}

Table ErrorRates::table(const ResponseCounts& model) const {
  Table table{.name = "errors"};
  for (const size_t type : std::span(types_).first(types_.size() - 1)) {
    std::vector<double> made;
    std::vector<double> chances;
    for (const ResponseCounts& person : people_) {
      made.push_back(100 * person[type]);
      chances.push_back(counted_in(person));
    }
    const Estimate rate = fitting::pooled_ratio(made, chances);
    table.add_row()
        .text("error_type", kErrorTypes[type])
        .text("source", "people")
        .interval("percent",
                  {rate.value, kMissing, std::max(0.0, rate.lower), std::min(rate.upper, 100.0)});
    table.add_row()
        .text("error_type", kErrorTypes[type])
        .text("source", "model")
        .real("percent", 100 * model[type] / counted_in(model));
  }
  return table;
}

}  // namespace deltalab::naming::fit
