#include <cmath>
#include <map>

#include "families/naming/fit/fitted.h"
#include "families/naming/fit/shuffles.h"

namespace deltalab::naming::fit {
namespace {

std::string verdict(const Fitted& fitted) {
  if (!fitted.model().is_settled()) return "Simulation error is too large to judge the model.";
  if (fitted.model().link_failed())
    return fmt::format("The fit failed: more {}s do not go with slower naming.",
                       fitted.model().time().unit);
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
  if (std::isnan(fitted.model().fit.link.slope.value))
    return fmt::format(
        "Person, word and trial number leave no variation in the model's {}s, so there is nothing "
        "to link to time.",
        fitted.model().time().unit);
  std::string finding =
      fmt::format("The link, in {} a {}, is {}.", fitted.scoring.unit_in_words(),
                  fitted.model().time().unit, with_interval(fitted.model().fit.link.slope));
  if (!fitted.model().link_failed() && !fitted.model().fit.link_identified)
    finding +=
        " The data do not identify it, because it depends on a free key that they do not "
        "settle, or on too few networks.";
  return finding;
}

std::string key_finding(const fitting::KeyEstimate& key) {
  if (key.identified)
    return fmt::format("The {} identify {}: {:.3g} (95% interval {:.3g} to {:.3g}).", key.fitted_to,
                       key.free.key, key.value, key.lower, key.upper);
  return fmt::format(
      "The {} do not identify {}. Of the range searched, {} to {}, they allow {:.4g} to "
      "{:.4g}, so the best value, {:.4g}, is no estimate to report.",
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

// What every predictor has, in words.
std::string common_terms(const Fitted& fitted) {
  std::vector<std::string> terms{"person", "word"};
  if (fitted.scored.covariates.size() > fitted.scored.trend_terms)
    terms.emplace_back(fitted.observations.repetition == Repetition::kNone ? "earlier sessions"
                                                                           : "repetition");
  if (fitted.scoring.trend == fitting::Trend::kLinear) terms.emplace_back("trial number");
  if (fitted.scoring.trend == fitting::Trend::kFlexible)
    terms.emplace_back("a flexible trend over trials");
  return listed(terms);
}

std::string other_predictor_finding(const Fitted& fitted, size_t other) {
  const fitting::Comparison& comparison = fitted.comparison;
  const std::string& name = comparison.predictors[other].name;
  const std::string outcome = comparison.outcome(kModel, other);
  const std::map<std::string, const char*> verbs{{"wins", "beats"},
                                                 {"ties", "ties with"},
                                                 {"loses", "loses to"},
                                                 {"unsettled", "cannot be judged against"}};
  return fmt::format("{} explains {:.2f}%. The model {} it: the difference is {}.",
                     name == kSummedSimilarity ? "Summed similarity, which needs no network,"
                                               : fmt::format("The rival '{}'", name),
                     comparison.gain(other).value, verbs.at(outcome),
                     with_interval(comparison.gain(kModel, other)));
}

// The second row of "slopes" is the model's.
std::string beside_position_finding(const Fitted& fitted, const Table& slopes) {
  const Estimate slope = estimate_at(slopes, "beside_position", 1);
  if (std::isnan(slope.value))
    return "The model's predictions do not differ from ordinal position.";
  const char* verdict = "does not clearly add to position";
  if (slope.lower > 0) verdict = "explains something that a straight effect of position does not";
  if (slope.upper < 0) verdict = "departs from position in the opposite way to people";
  return fmt::format("In one regression with position, the model's slope is {} {} a {}, so it {}.",
                     with_interval(slope), fitted.scoring.unit_in_words(),
                     fitted.model().time().unit, verdict);
}

void add_group_findings(const Fitted& fitted, const Table& contrasts,
                        std::vector<std::string>& findings) {
  for (size_t row = 0; row < contrasts.rows(); ++row) {
    if (contrasts.require("predictor").text(row) != "position") continue;
    const Estimate difference = estimate_at(contrasts, "difference", row);
    findings.push_back(fmt::format(
        "The slope of '{}' less that of '{}', in {} a position, is {}: the groups {}.",
        contrasts.require("group").text(row), contrasts.require("other").text(row),
        fitted.scoring.unit_in_words(), with_interval(difference),
        difference.lower > 0 || difference.upper < 0 ? "differ" : "do not clearly differ"));
  }
}

// What goes beyond the model and position.
void add_further_findings(const Fitted& fitted, std::span<const Table> tables,
                          std::vector<std::string>& findings) {
  const size_t predictors = fitted.comparison.predictors.size();
  if (predictors > kModel + 1 && fitted.model().is_settled() &&
      !std::isnan(fitted.position.slope.value))
    findings.push_back(beside_position_finding(fitted, *find_table(tables, "slopes")));
  for (size_t other = kModel + 1; other < predictors; ++other)
    findings.push_back(other_predictor_finding(fitted, other));
  for (const std::string& finding : shuffle_findings(fitted)) findings.push_back(finding);
  if (const Table* contrasts = find_table(tables, "contrasts"))
    add_group_findings(fitted, *contrasts, findings);
}

}  // namespace

std::vector<std::string> fit_findings(const Fitted& fitted, std::span<const Table> tables) {
  std::vector<std::string> findings{
      verdict(fitted),
      fmt::format("Of the variance{} that {} leave, the model explains "
                  "{:.2f}% and position {:.2f}%. The difference, in points, is {}.",
                  fitted.scoring.is_log ? " in log times" : "", common_terms(fitted),
                  fitted.comparison.gain(kModel).value, fitted.comparison.gain(kPosition).value,
                  with_interval(fitted.comparison.gain(kModel, kPosition))),
      link_finding(fitted)};
  add_further_findings(fitted, tables, findings);
  for (const fitting::KeyEstimate& key : fitted.model().fit.keys)
    findings.push_back(key_finding(key));
  for (size_t row = 0; row < fitted.model().error_rates.rows(); row += 2)
    findings.push_back(error_finding(fitted.model().error_rates, row));
  findings.push_back(fmt::format("{} replayed {} of {}, and {} were scored.",
                                 counted(fitted.model().networks, "network"),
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
  if (!fitted.model().is_settled())
    warnings.push_back(fmt::format(
        "With {}, simulation error is {:.0f}% of the variance in the model's predictions, which "
        "shrinks the link and handicaps the model. Raise fit.networks; if that does not help, the "
        "model predicts no effect of order.",
        counted(fitted.model().networks, "network"), 100 * fitted.model().share_beyond_priming));
  if (fitted.model().unconverged > 0)
    warnings.push_back(
        fmt::format("{} of {} never named every word correctly in training.{}",
                    fitted.model().unconverged, counted(fitted.model().networks, "network"),
                    fitted.model().candidate->parameters.find("model.rule") != nullptr
                        ? " model.rule = \"cross-entropy\" learns large vocabularies."
                        : ""));
  if (fitted.model().fit.prediction.unanswered > 0)
    warnings.push_back(
        fmt::format("On {} no network gave the right word, so the word's mean {}s stood in.",
                    counted(fitted.model().fit.prediction.unanswered, "scored trial"),
                    fitted.model().time().unit));
  for (const FittedModel& rival : std::span(fitted.models).subspan(1)) {
    if (!rival.is_settled())
      warnings.push_back(fmt::format(
          "Simulation error is {:.0f}% of the variance in the predictions of the rival '{}', so it "
          "cannot be judged. Raise its fit.networks, or give it test.noise = 0.",
          100 * rival.share_beyond_priming, rival.candidate->name));
    if (rival.unconverged > 0 || rival.fit.prediction.unanswered > 0)
      warnings.push_back(fmt::format(
          "The networks of the rival '{}' did not learn every word, which handicaps it.",
          rival.candidate->name));
  }
  const auto fades = [](const FittedModel& model) { return model.candidate->may_fade(); };
  if (fitted.scoring.trend != fitting::Trend::kFlexible &&
      std::any_of(fitted.models.begin(), fitted.models.end(), fades))
    warnings.emplace_back(
        "A model that forgets can win just because people slow down early in a session and then "
        "level off. "
        "Leave fit.trend out, so that the baselines get that shape too.");
  if (fitted.observations.repetition == Repetition::kCycles)
    warnings.push_back(fmt::format(
        "Words repeat within a session, in cycles, and people speed up as they do. The link and "
        "any free keys partly reflect that speeding, so they are no evidence of semantic "
        "interference. The comparison with position does allow for it. Once the speeding is taken "
        "out, the link is {}.",
        with_interval(fitted.model().link_beyond_priming)));
  return warnings;
}

}  // namespace deltalab::naming::fit
