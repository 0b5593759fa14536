#include "families/naming/fit/fit.h"

#include <cmath>

#include "families/naming/data/oddities.h"
#include "families/naming/data/understanding.h"
#include "families/naming/fit/error_rates.h"
#include "families/naming/fit/fitted.h"

namespace deltalab::naming::fit {
namespace {

using fitting::Covariates;

// The model sets out to explain the speeding over cycles, and what carries over between sessions.
Covariates covariates_for_link(Repetition repetition) {
  return repetition == Repetition::kCycles || repetition == Repetition::kNone
             ? Covariates::kTrendOnly
             : Covariates::kAll;
}

class Fitter {
 public:
  Fitter(const Observations& observations, const ModelKind& kind, Inputs& inputs,
         const Monitor& monitor)
      : observations_(observations),
        kind_(kind),
        inputs_(inputs),
        monitor_(monitor),
        scored_(scored_trials(observations)),
        baselines_(scored_, Covariates::kAll),
        regression_(scored_, covariates_for_link(observations.repetition)),
        error_rates_(observations) {
    const std::vector<double>& left = baselines_.residuals();
    if (std::count(left.begin(), left.end(), 0) == left.size())
      reject(
          observations.where,
          "the times do not vary beyond what person, word and trial number explain; check data.rt");
  }

  Task<RunSummary> run(Parameters parameters, const std::vector<fitting::FreeKey>& keys) {
    std::vector<fitting::FreeKey> for_errors;
    std::vector<fitting::FreeKey> for_times;
    for (const fitting::FreeKey& free : keys)
      (free.prefers_errors && error_rates_.any_named() ? for_errors : for_times).push_back(free);

    const fitting::Objective errors{"errors", std::bind_front(&Fitter::error_misfit, this)};
    const auto by_errors =
        co_await estimate_keys(parameters, for_errors, errors, regression_.contributors());
    const fitting::ReplayAt replay_at = std::bind_front(&Fitter::new_replay, this);
    Fitted fitted{observations_, scored_, kind_.about.response,
                  parameters.find("model.rule") != nullptr};
    fitted.model = co_await fit_model(parameters, for_times, regression_, replay_at, monitor_);
    fitted.model.keys.insert(fitted.model.keys.begin(), by_errors.begin(), by_errors.end());
    fitted.networks = replay_->networks();
    fitted.unconverged = replay_->unconverged();
    fitted.error_rates = error_rates_.table(replay_->responses());
    fitted.comparison = co_await compare(scored_, rivals(fitted), monitor_);

    RunSummary summary{.parameters = parameters.resolved(),
                       .tables = fit_tables(fitted),
                       .findings = fit_findings(fitted),
                       .warnings = fit_warnings(fitted)};
    co_return summary;
  }

 private:
  Replay& new_replay(const Parameters& parameters) {
    replay_.reset();  // so that two are never in memory
    replay_ = std::make_unique<Replay>(observations_, kind_, parameters, inputs_);
    return *replay_;
  }

  Task<fitting::GoodnessOfFit> error_misfit(Parameters parameters, std::string label) {
    Replay& replay = new_replay(parameters);
    const std::function<bool()> enough = [&] { return error_rates_.has_enough_networks(replay); };
    co_await extend(replay, parameters, label, monitor_, enough);
    co_return error_rates_.misfit(replay);
  }

  // Ordinal position and the model, once their links on equal terms are noted in `fitted`.
  std::vector<fitting::Predictor> rivals(Fitted& fitted) const {
    const auto positions = std::make_shared<std::vector<double>>();
    for (const size_t trial : scored_.trial)
      positions->push_back(observations_.trials[trial].position);
    fitted.no_effect = {.residuals = baselines_.residuals()};
    fitted.position = baselines_.link(*positions);
    fitted.link_beyond_priming = baselines_.link(fitted.model.prediction.values).slope;
    fitted.share_beyond_priming = baselines_.predict(*replay_).simulation_share;
    return {{.name = "position",
             .by_fold = {positions},
             .may_be_negative = true,
             .is_confounded = std::isnan(fitted.position.slope.value)},
            {.name = "model", .by_fold = fitted.model.by_fold, .is_settled = fitted.is_settled()}};
  }

  const Observations& observations_;
  const ModelKind& kind_;
  Inputs& inputs_;
  const Monitor& monitor_;
  const ScoredTrials scored_;
  const fitting::Regression baselines_;
  const fitting::Regression regression_;  // for the link and the free keys
  const ErrorRates error_rates_;
  std::unique_ptr<Replay> replay_;  // the latest
};

}  // namespace

Task<RunSummary> fit_to_people(const ModelKind& kind, const Parameters& parameters, Inputs& inputs,
                               const Monitor& monitor, const OnUnderstood& on_understood) {
  const std::vector<fitting::FreeKey> keys = fitting::read_free_keys(parameters);
  Observations observations;
  Understanding understood;
  try {
    observations = read_observations(parameters, inputs);
    warn_of_oddities(observations, inputs);
    report_unused_keys(kind, parameters, inputs);
    understood = describe(observations);
  } catch (const InputError&) {
    // What was passed over may be why the rest would not do.
    for (const std::string& warning : inputs.warnings()) monitor.warn(warning);
    throw;
  }
  for (const std::string& note : inputs.notes()) monitor.note(note);
  on_understood(understood.sentences);

  Fitter fitter(observations, kind, inputs, monitor);
  RunSummary summary = co_await fitter.run(parameters, keys);
  summary.tables.push_back(std::move(understood.counts));
  summary.tables.push_back(std::move(understood.means));
  summary.notes = inputs.notes();
  summary.warnings.insert(summary.warnings.begin(), inputs.warnings().begin(),
                          inputs.warnings().end());
  co_return summary;
}

}  // namespace deltalab::naming::fit
