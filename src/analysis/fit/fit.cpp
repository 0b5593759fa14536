#include "analysis/fit/fit.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analysis/fit/error_rates.h"
#include "analysis/fit/fitted.h"
#include "analysis/fit/oddities.h"
#include "analysis/fit/unused_keys.h"

namespace deltalab::fit {
namespace {

constexpr int64_t kFirstNetworks = 32;
constexpr int64_t kMostNetworks = 2048;
constexpr double kNegligibleShare = 0.002;

std::string task_at(const Parameters& parameters, std::span<const FreeKey> keys) {
  std::string task = "Replaying";
  for (const FreeKey& free : keys)
    task += fmt::format(" {}={:.3g}", free.key, parameters.number(free.key));
  return task;
}

// Times say nothing of a key unless there is a link, and the link is only as sure as the keys: its
// interval takes in how far it moves over the values that they may have.
void reconcile_link_and_keys(Fitted& fitted) {
  Estimate& link = fitted.model.slope;
  const bool is_linked = link.lower > 0 && fitted.is_link_settled();
  fitted.link_identified = is_linked;
  double fall = 0;
  double rise = 0;
  for (KeyEstimate& key : fitted.keys) {
    if (key.fitted_to != "times") continue;
    key.identified &= is_linked;
    fitted.link_identified &= key.identified;
    for (const ProfilePoint& point : key.profile) {
      if (point.excluded || std::isnan(point.link)) continue;
      fall = std::max(fall, link.value - point.link);
      rise = std::max(rise, point.link - link.value);
    }
  }
  link.lower = link.value - std::hypot(link.value - link.lower, fall);
  link.upper = link.value + std::hypot(link.upper - link.value, rise);
}

// The model sets out to explain the speeding over cycles, and what carries over between sessions.
Priming priming_for_link(Repetition repetition) {
  return repetition == Repetition::kCycles || repetition == Repetition::kNone ? Priming::kLeftIn
                                                                              : Priming::kTakenOut;
}

class Fitter {
 public:
  Fitter(const Observations& observations, int threads, const Monitor& monitor)
      : observations_(observations),
        scored_(observations),
        baselines_(scored_, Priming::kTakenOut),
        linker_(scored_, priming_for_link(observations.repetition)),
        error_rates_(observations),
        threads_(threads),
        monitor_(monitor),
        fold_errors_(fold_count(scored_), std::numeric_limits<double>::infinity()),
        fold_predictions_(fold_count(scored_)) {
    if (squared_errors(baselines_.residuals()) == 0)
      reject(observations.where,
             "the times do not vary beyond what person, word and trial number explain; check "
             "data.rt");
  }

  Digest run(Parameters parameters, const std::vector<FreeKey>& keys) {
    std::vector<FreeKey> for_errors;
    std::vector<FreeKey> for_times;
    for (const FreeKey& free : keys)
      (free.is_noise() && error_rates_.any_named() ? for_errors : for_times).push_back(free);
    Fitted fitted{observations_, scored_};
    estimate(for_errors, "errors", &Fitter::error_misfit, parameters, fitted.keys);
    estimate(for_times, "times", &Fitter::time_misfit, parameters, fitted.keys);

    Replay replay(observations_, parameters);
    const auto prediction = predict(replay, parameters, "Replaying");
    if (for_times.empty())
      std::fill(fold_predictions_.begin(), fold_predictions_.end(), prediction);
    fitted.prediction = *prediction;
    fitted.networks = replay.networks();
    fitted.unconverged = replay.unconverged();
    fitted.no_effect = {.residuals = baselines_.residuals()};
    fitted.position = baselines_.link(scored_.position);
    fitted.link_beyond_priming = baselines_.link(prediction->boosts).slope;
    fitted.share_beyond_priming = baselines_.predict(replay).simulation_share;
    fitted.model = linker_.link(prediction->boosts);
    fitted.errors = held_out_errors(scored_, fold_predictions_, threads_, monitor_);
    fitted.error_rates = error_rates_.table(replay.responses());
    reconcile_link_and_keys(fitted);
    return {.family = "naming",
            .parameters = parameters.resolved(),
            .tables = fit_tables(fitted),
            .findings = fit_findings(fitted),
            .warnings = fit_warnings(fitted)};
  }

 private:
  using Measure = Misfit (Fitter::*)(const Parameters&, const std::string& task);

  // Leaves `keys` at their best values in `parameters`.
  void estimate(std::span<const FreeKey> keys, const char* fitted_to, Measure measure,
                Parameters& parameters, std::vector<KeyEstimate>& estimates) {
    if (keys.empty()) return;
    const auto misfit = [&](std::span<const double> places) {
      const Parameters point = with_keys_at(parameters, keys, places);
      return (this->*measure)(point, task_at(point, keys));
    };
    const double t = t_critical(linker_.contributors() - 1.0);
    Search search = search_keys(keys, misfit, t * t);
    parameters = with_keys_at(parameters, keys, search.places);
    for (KeyEstimate& estimate : search.estimates) {
      estimate.fitted_to = fitted_to;
      estimates.push_back(std::move(estimate));
    }
  }

  // Doubles the networks until there are `enough`, unless fit.networks gives their number.
  void extend(Replay& replay, const Parameters& parameters, const std::string& task,
              const std::function<bool()>& enough) const {
    const Settings& wanted = parameters["fit.networks"];
    for (int64_t count = wanted.is_number() ? wanted.integer : kFirstNetworks;; count *= 2) {
      replay.extend_to(count, threads_, task, monitor_);
      if (wanted.is_number() || count >= kMostNetworks || enough()) return;
    }
  }

  std::shared_ptr<const Prediction> predict(Replay& replay, const Parameters& parameters,
                                            const std::string& task) const {
    extend(replay, parameters, task,
           [&] { return linker_.predict(replay).simulation_share <= kNegligibleShare; });
    return std::make_shared<const Prediction>(linker_.predict(replay));
  }

  Misfit error_misfit(const Parameters& parameters, const std::string& task) {
    Replay replay(observations_, parameters);
    extend(replay, parameters, task, [&] { return error_rates_.has_enough_networks(replay); });
    return error_rates_.misfit(replay);
  }

  Misfit time_misfit(const Parameters& parameters, const std::string& task) {
    Replay replay(observations_, parameters);
    const auto prediction = predict(replay, parameters, task);
    const Link link = linker_.link(prediction->boosts);
    const std::vector<double>& residuals =
        link.slope.value > 0 ? link.residuals : linker_.residuals();
    offer_to_folds(prediction, products_by_person(scored_, residuals, residuals));

    // Simulation error dilutes a predictor by its share, and jostles its t value by about the
    // share's root. Both are worst where the model's own signal is weakest.
    constexpr double kLeastLeft = 1e-12;
    const double left = squared_errors(residuals) / squared_errors(linker_.residuals());
    const double share = prediction->simulation_share;
    const double signal = std::max(1 - share, kLeastLeft);
    const auto deviance_of = [&](double unexplained) {
      return scored_.size() * std::log(std::max(unexplained, kLeastLeft));
    };
    const double deviance = deviance_of(left);
    return {.deviance = deviance,
            .bias = deviance - deviance_of(1 - (1 - left) / signal),
            .sd = std::sqrt((4 * std::abs(deviance) + 2 * share) * share / signal),
            .dispersion = link.design_effect,
            .link = link.slope.value};
  }

  // Each fold keeps the point that suits the other folds best, so that people who are held out
  // have no say in the free keys that predict them.
  void offer_to_folds(const std::shared_ptr<const Prediction>& prediction,
                      std::span<const double> person_errors) {
    const size_t folds = fold_errors_.size();
    std::vector<double> others(folds, total(person_errors));
    for (size_t person = 0; person < person_errors.size(); ++person)
      others[person % folds] -= person_errors[person];
    for (size_t fold = 0; fold < folds; ++fold) {
      if (others[fold] >= fold_errors_[fold]) continue;
      fold_errors_[fold] = others[fold];
      fold_predictions_[fold] = prediction;
    }
  }

  double squared_errors(std::span<const double> residuals) const {
    return total(products_by_person(scored_, residuals, residuals));
  }

  const Observations& observations_;
  const Scored scored_;
  const Linker baselines_;
  const Linker linker_;  // for the link and the free keys
  const ErrorRates error_rates_;
  int threads_;
  const Monitor& monitor_;
  std::vector<double> fold_errors_;
  std::vector<std::shared_ptr<const Prediction>> fold_predictions_;
};

}  // namespace

Digest fit_model(const Parameters& parameters, Inputs& inputs, int threads, const Monitor& monitor,
                 const std::function<void(const Understanding&)>& on_read) {
  const std::vector<FreeKey> keys = read_free_keys(parameters);
  Observations observations;
  Understanding understood;
  try {
    observations = read_observations(parameters, inputs);
    warn_of_oddities(observations, inputs);
    report_unused_keys(parameters, inputs);
    understood = describe(observations);
  } catch (const InputError&) {
    // What was passed over may be why the rest would not do.
    for (const std::string& warning : inputs.warnings()) monitor.warn(warning);
    throw;
  }
  for (const std::string& note : inputs.notes()) monitor.note(note);
  on_read(understood);
  Digest digest = Fitter(observations, threads, monitor).run(parameters, keys);
  digest.tables.push_back(std::move(understood.counts));
  digest.tables.push_back(std::move(understood.means));
  digest.notes = inputs.notes();
  digest.warnings.insert(digest.warnings.begin(), inputs.warnings().begin(),
                         inputs.warnings().end());
  return digest;
}

}  // namespace deltalab::fit
