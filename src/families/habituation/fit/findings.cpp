// What a fit says in words.
#include <cmath>

#include "core/text.h"
#include "families/habituation/fit/fitted.h"
#include "families/habituation/methods.h"

namespace deltalab::habituation::fit {
namespace {

std::string called(const FittedModel& model) {
  return model.name == "model" ? "the model" : fmt::format("the rival '{}'", model.name);
}

std::string key_label(const Fitted& fitted, const FittedModel& model, size_t key) {
  const FreeValue& value = model.candidate->free[key];
  return value.free.key +
         (value.group ? fmt::format(" in the group '{}'", fitted.data.groups[*value.group]) : "");
}

bool is_saturated(const Fitted& fitted, const FittedModel& model) {
  return model.parameters >= fitted.scored.cells.size();
}

std::string held_out_finding(const Fitted& fitted, const fitting::Comparison& comparison,
                             size_t predictor, size_t baseline) {
  const std::string outcome = comparison.outcome(predictor, baseline);
  const std::string who = called(fitted.models[predictor - fitted.baselines.size()]);
  const std::string other = baseline < fitted.baselines.size()
                                ? comparison.predictors[baseline].name
                                : called(fitted.models[baseline - fitted.baselines.size()]);
  if (outcome == "unsettled")
    return fmt::format("Simulation error is too large to compare {} with {}.", who, other);
  const char* verb = outcome == "wins" ? "beats" : "ties with";
  return fmt::format(
      "On held-out infants, {} {} {}: its gain is {} per cent of the squared error with no effect.",
      who, outcome == "loses" ? "loses to" : verb, other,
      with_interval(comparison.gain(predictor, baseline)));
}

std::string key_finding(const Fitted& fitted, const FittedModel& model, size_t index) {
  const fitting::KeyEstimate& key = model.keys[index];
  const std::string label = key_label(fitted, model, index);
  if (key.identified)
    return fmt::format("{} is {:.3g} (95% interval {:.3g} to {:.3g}).", label, key.value, key.lower,
                       key.upper);
  if (key.lower > key.free.low && key.upper < key.free.high)
    return fmt::format(
        "These data do not identify {}, since they do not settle the line to seconds: do not "
        "report its best value, {:.3g}.",
        label, key.value);
  return fmt::format(
      "These data do not identify {}: do not report its best value, {:.3g}. The search ran from "
      "{:.3g} to {:.3g}, and left {:.3g} to {:.3g} open.",
      label, key.value, key.free.low, key.free.high, key.lower, key.upper);
}

std::string goodness_finding(const Fitted& fitted) {
  std::vector<std::string> parts;
  parts.reserve(fitted.models.size() + 1);
  for (const FittedModel& model : fitted.models)
    parts.push_back(fmt::format("{:.2f} for {} ({})", fitted.r_squared(model), called(model),
                                counted(model.parameters, "parameter")));
  if (fitted.baselines.size() > 1)
    parts.push_back(fmt::format("{:.2f} for {} ({})", fitted.r_squared(fitted.baselines[1]),
                                kLogTrial, counted(2 * fitted.data.samples.size(), "parameter")));
  return fmt::format("Over the {} that were fitted, R² is {}.",
                     counted(fitted.scored.cells.size(), "mean"), listed(parts));
}

// Its 95% point, by Wilson and Hilferty's approximation.
double chi_squared_limit(double freedom) {
  const double variance = 2 / (9 * freedom);
  const double root = 1 - variance + 1.644854 * std::sqrt(variance);
  return freedom * root * root * root;
}

// Empty unless the fit is plainly bad.
std::string misfit_warning(const Fitted& fitted, const FittedModel& model) {
  constexpr double kLeastRange = 1e-5;  // as a share
  const auto [least, most] =
      std::minmax_element(model.predicted.looking.begin(), model.predicted.looking.end());
  const std::string who = capitalised(called(model));
  if (*most - *least <= kLeastRange * std::abs(*most))
    return fmt::format(
        "{} looks for {:.3g} on every row, so it predicts nothing; check its keys and the stimuli.",
        who, *most);
  const double freedom = 1.0 * fitted.scored.rows.size() - model.parameters;
  if (freedom > 0 && model.chi_squared > chi_squared_limit(freedom))
    return fmt::format(
        "{} misses the means by more than their standard errors allow: χ²({}) = {:.1f}. Its "
        "estimates are those of a model that does not fit.",
        who, freedom, model.chi_squared);
  if (model.is_linked() && fitted.r_squared(model) < 0)
    return fmt::format(
        "{} fits the means worse than their average does. Check the lines that say how the data "
        "were understood.",
        who);
  return "";
}

void add_warnings(const Fitted& fitted, const FittedModel& model,
                  std::vector<std::string>& warnings) {
  const std::string who = called(model);
  if (const std::string misfit = misfit_warning(fitted, model); !misfit.empty())
    warnings.push_back(misfit);
  if (is_saturated(fitted, model))
    warnings.push_back(fmt::format(
        "With {} for {}, {} could fit almost any pattern, so a good fit is no evidence for it.",
        counted(model.parameters, "parameter"), counted(fitted.scored.cells.size(), "mean"), who));
  if (!model.is_settled())
    warnings.push_back(
        fmt::format("{:.0f}% of the variance in the looking of {} is simulation error; raise "
                    "fit.networks from {}.",
                    100 * model.simulation_share, who, model.networks));
  if (model.predicted.diverged > 0)
    warnings.push_back(fmt::format("{:.2g}% of the networks of {} diverged, and are left out.",
                                   100 * model.predicted.diverged, who));
  const std::string shortfall =
      model.candidate->design.groups[0].model->shortfall(model.predicted.extras);
  if (!shortfall.empty()) warnings.push_back(fmt::format("For {}: {}", who, shortfall));
}

void describe_fit(const Fitted& fitted, const FittedModel& model, Methods& methods) {
  constexpr std::array kLinks{"one straight line for all groups", "a straight line for each group",
                              "a straight line through 0"};
  std::vector<std::string> keys;
  for (const FreeValue& value : model.candidate->free)
    if (value.group.value_or(0) == 0)
      keys.push_back(value.free.key + (value.group ? " (by group)" : ""));
  const bool is_one_line = fitted.data.groups.size() == 1 && model.lines.has_intercept;
  methods.say(
      "Its looking, averaged over {}, was turned into seconds by {}.",
      counted(model.networks, "simulated infant"),
      is_one_line ? "a straight line" : kLinks.at(static_cast<size_t>(model.candidate->link)));
  if (!keys.empty())
    methods.say("{} {} estimated, with intervals by profile likelihood.", listed(keys),
                keys.size() == 1 ? "was" : "were");
}

}  // namespace

std::vector<std::string> fit_findings(const Fitted& fitted) {
  std::vector<std::string> findings;
  const FittedModel& model = fitted.models[0];
  if (!model.is_linked() && !std::isnan(model.links[0].slope.lower))
    findings.emplace_back(
        "The model is not supported: infants do not clearly look longer where it does.");
  const size_t first = fitted.baselines.size();
  for (size_t index = first; fitted.comparison && index < first + fitted.models.size(); ++index) {
    findings.push_back(held_out_finding(fitted, *fitted.comparison, index, first - 1));
    if (index > first)
      findings.push_back(held_out_finding(fitted, *fitted.comparison, index, first));
  }
  if (fitted.comparison && first > 1 && is_among(mapped(fitted.scored.cells, &Cell::is_test), true))
    findings.push_back(fmt::format(
        "The data include test trials, on which {} is easy to beat: it cannot predict longer "
        "looking at a novel item. A rival model is a harder test.",
        kLogTrial));
  if (!std::isnan(fitted.r_squared(model))) findings.push_back(goodness_finding(fitted));
  if (!fitted.comparison)
    findings.emplace_back(
        "More parameters always fit better. A comparison on held-out infants needs their own "
        "trials.");
  for (size_t key = 0; key < model.keys.size(); ++key)
    findings.push_back(key_finding(fitted, model, key));
  const std::vector<FreeValue>& free = model.candidate->free;
  if (model.candidate->link == LinkForm::kShared && !free.empty() && free.back().group)
    findings.emplace_back(
        "All groups share one line to seconds, so a key's values also stand for how long each "
        "group "
        "looks overall. With fit.link = \"by-group\" they stand for the pattern alone.");
  return findings;
}

std::vector<std::string> fit_warnings(const Fitted& fitted) {
  std::vector<std::string> warnings;
  for (const FittedModel& model : fitted.models) add_warnings(fitted, model, warnings);
  return warnings;
}

Parameters best_parameters(const Fitted& fitted, const FittedModel& model) {
  Settings best = model.candidate->parameters.written();
  for (const fitting::KeyEstimate& key : model.keys) erase_from_groups(best, key.free.key);
  Settings groups = best.entry("groups") != nullptr ? *best.entry("groups") : Settings();
  for (size_t index = 0; index < model.keys.size(); ++index) {
    const fitting::KeyEstimate& key = model.keys[index];
    const auto group = model.candidate->free[index].group;
    if (!group) {
      best.set(key.free.key, key.value);
      continue;
    }
    const std::string& name = fitted.data.groups[*group];
    Settings own = groups.entry(name) != nullptr ? *groups.entry(name) : Settings::section();
    own.set(key.free.key, key.value);
    groups.set_entry(name, own);
  }
  if (groups.given()) best.set("groups", groups);
  return model.candidate->parameters.rewritten(std::move(best));
}

Methods fit_methods(const Fitted& fitted) {
  Methods methods;
  for (const FittedModel& model : fitted.models) {
    const Parameters best = best_parameters(fitted, model);
    if (&model != fitted.models.data()) methods.say("The rival '{}' was as follows.", model.name);
    const ModelUsed used{model.candidate->design.kind, &best};
    describe_experiment({&used, 1}, {}, methods);
    describe_fit(fitted, model, methods);
  }
  if (fitted.data.are_means) {
    methods.say("The fit was to {}, by least squares.",
                counted(fitted.scored.rows.size(), "mean looking time"));
    return methods;
  }
  methods.say(
      "The fit was to {} of {}, by least squares with a random intercept for each infant. "
      "Simulated "
      "infants got each real infant's own items and number of trials, as far as the data gave "
      "them. Predictors were compared by {}-fold cross-validation over infants, against {}.",
      counted(fitted.scored.rows.size(), "looking time"),
      counted(fitted.scored.clusters.size(), "infant"),
      fitting::fold_count(fitted.scored.clusters.size()),
      fitted.baselines.size() > 1 ? "a straight line in log(trial) for each group"
                                  : "each group's mean");
  return methods;
}

}  // namespace deltalab::habituation::fit
