#include <cmath>

#include "families/naming/fit/fitted.h"

namespace deltalab::naming::fit {
namespace {

std::string verdict(const Fitted& fitted) {
  if (!fitted.is_settled()) return "Simulation error is too large to judge the model.";
  if (fitted.link_failed())
    return fmt::format("The fit failed: more {}s do not go with slower naming.", fitted.time.unit);
  if (fitted.comparison.is_unopposed(kModel, kPosition))
    return "The model cannot be compared with ordinal position, which is always the same for a "
           "word.";
  if (fitted.comparison.is_empty_lead(kModel, kPosition))
    return "On held-out people neither the model nor ordinal position is clearly better than "
           "assuming no effect.";
  const std::string outcome = fitted.comparison.outcome(kModel, kPosition);
  const char* against_position = outcome == "wins" ? "beats" : "loses to";
  if (outcome == "ties") against_position = "only ties with";
  return fmt::format("On held-out people the model {} ordinal position alone{}.", against_position,
                     fitted.comparison.gain(kModel).lower > 0
                         ? ""
                         : ", and is not clearly better than assuming no effect");
}

std::string link_finding(const Fitted& fitted) {
  if (std::isnan(fitted.model.link.slope.value))
    return fmt::format(
        "Person, word and trial number leave no variation in the model's {}s, so there is nothing "
        "to link to time.",
        fitted.time.unit);
  std::string finding = fmt::format("The link, in milliseconds a {}, is {}.", fitted.time.unit,
                                    with_interval(fitted.model.link.slope));
  if (!fitted.link_failed() && !fitted.model.link_identified)
    finding += " The data do not identify it.";
  return finding;
}

std::string key_finding(const fitting::KeyEstimate& key) {
  if (key.identified)
    return fmt::format("The {} identify {}: {:.3g} (95% interval {:.3g} to {:.3g}).", key.fitted_to,
                       key.free.key, key.value, key.lower, key.upper);
  return fmt::format(
      "The {} do not identify {}. Of the range searched, {} to {}, they allow {:.4g} to "
      "{:.4g}, so the best value, {:.3g}, is no estimate to report.",
      key.fitted_to, key.free.key, key.free.low, key.free.high, key.lower, key.upper, key.value);
}

// The table has a row for people, then one for the model, for each type.
std::string error_finding(const Table& rates, size_t row) {
  const Estimate people = estimate_at(rates, "percent", row);
  const double model = estimate_at(rates, "percent", row + 1).value;
  return fmt::format("Errors of the type {}, in per cent: people {}, the model {:.2f}{}.",
                     rates.require("error_type").text(row), with_interval(people), model,
                     model >= people.lower && model <= people.upper ? "" : ", which misses them");
}

const char* further_terms(const Fitted& fitted) {
  if (fitted.scored.covariates.size() == 1) return "";
  return fitted.observations.repetition == Repetition::kNone ? ", earlier sessions"
                                                             : ", repetition";
}

}  // namespace

std::vector<std::string> fit_findings(const Fitted& fitted) {
  std::vector<std::string> findings{
      verdict(fitted),
      fmt::format("Of the variance that person, word{} and trial number leave, the model explains "
                  "{:.2f}% and position {:.2f}%. The difference, in points, is {}.",
                  further_terms(fitted), fitted.comparison.gain(kModel).value,
                  fitted.comparison.gain(kPosition).value,
                  with_interval(fitted.comparison.gain(kModel, kPosition))),
      link_finding(fitted)};
  for (const fitting::KeyEstimate& key : fitted.model.keys) findings.push_back(key_finding(key));
  for (size_t row = 0; row < fitted.error_rates.rows(); row += 2)
    findings.push_back(error_finding(fitted.error_rates, row));
  findings.push_back(fmt::format("{} replayed {} of {}, and {} were scored.",
                                 counted(fitted.networks, "network"),
                                 counted(fitted.observations.trials.size(), "trial"),
                                 counted(fitted.scored.people, "participant"),
                                 counted(fitted.scored.size(), "correct target trial")));
  return findings;
}

std::vector<std::string> fit_warnings(const Fitted& fitted) {
  std::vector<std::string> warnings;
  if (std::isnan(fitted.position.slope.value))
    warnings.emplace_back(
        "Each word always has the same ordinal position, so the words' intercepts take up any "
        "effect of order. A fit needs people who got different orders.");
  if (!fitted.is_settled())
    warnings.push_back(fmt::format(
        "With {}, simulation error is {:.0f}% of the variance in the model's predictions, which "
        "shrinks the link and handicaps the model. Raise fit.networks; if that does not help, the "
        "model predicts no effect of order.",
        counted(fitted.networks, "network"), 100 * fitted.share_beyond_priming));
  if (fitted.unconverged > 0)
    warnings.push_back(fmt::format(
        "{} of {} never named every word correctly in training.{}", fitted.unconverged,
        counted(fitted.networks, "network"),
        fitted.has_rule ? " model.rule = \"cross-entropy\" learns large vocabularies." : ""));
  if (fitted.model.prediction.unanswered > 0)
    warnings.push_back(
        fmt::format("On {} no network gave the right word, so the word's mean {}s stood in.",
                    counted(fitted.model.prediction.unanswered, "scored trial"), fitted.time.unit));
  if (fitted.observations.repetition == Repetition::kCycles)
    warnings.push_back(fmt::format(
        "Words repeat within a session, in cycles. The comparison with position takes out the "
        "speeding with repetition, but the link and any free keys are fitted to it too, so they "
        "are no evidence of semantic interference. Without it, the link is {}.",
        with_interval(fitted.link_beyond_priming)));
  return warnings;
}

}  // namespace deltalab::naming::fit
