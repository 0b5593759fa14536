#include "families/naming/design/list_analysis.h"

#include <cmath>
#include <numeric>

#include "families/naming/design/prediction.h"
#include "families/naming/family.h"
#include "families/naming/fit/replay.h"
#include "families/naming/fit/scoring.h"
#include "fitting/link.h"

namespace deltalab {
namespace {

namespace fit = naming::fit;

// The lists, as if people had named every picture correctly.
fit::Observations as_observations(const Table& lists, Vocabulary vocabulary) {
  fit::Observations observations{.vocabulary = std::move(vocabulary)};
  const WordIndex index(observations.vocabulary);
  for (size_t row = 0; row < lists.rows(); ++row) {
    const int person = static_cast<int>(lists.require("participant").values[row]) - 1;

    if (person == std::ssize(observations.sittings))
      observations.sittings.push_back({.person = person, .begin = row});
    observations.sittings.back().end = row + 1;
    const double position = lists.require("ordinal_position").values[row];
    observations.trials.push_back(
        {.number = lists.require("trial").values[row],
         .rt = 1,
         .position = std::isnan(position) ? 0 : static_cast<int>(position)});
    observations.words.push_back(index.find(lists.require("word").text(row)).value_or(0));
  }
  observations.people.resize(observations.sittings.size());
  return observations;
}

}  // namespace

Task<ListAnalysis> analyse_lists(const Design& design, const DesignContext& context) {
  constexpr int64_t kLists = 48;
  constexpr int64_t kNetworks = 8;
  Settings settings = design.experiment;
  const Table lists = co_await simulated_trials(settings, kLists, context);
  const std::span<const Parameter> keys = context.families[0].keys_for(settings);
  if (find_parameter(keys, "test.noise") != nullptr) settings.set("test.noise", 0);
  const Parameters parameters(settings, keys);
  const fit::Observations observations =
      as_observations(lists, naming::learned_words(parameters, context.inputs).vocabulary);
  fit::Replay replay(observations, kind_of(parameters, naming::model_kinds()), parameters,
                     context.inputs);
  const Batch networks = replay.extend_to(kNetworks, "Comparing with position", context.monitor);
  co_await networks;

  const fit::Scoring scoring{
      fitting::read_trend(parameters, std::isfinite(naming::forgetting_constant(parameters)))};
  const fitting::ScoredTrials scored = scored_trials(observations, scoring);
  const fitting::Regression regression(scored, fitting::Covariates::kAll);
  const std::vector<double> times = regression.left_of(regression.predict(replay).values);
  const std::vector<double> positions = regression.left_of(positions_of(observations, scored));
  const auto product = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  const double squares = product(positions, positions);
  // The words' intercepts take up one list's worth.
  co_return ListAnalysis{product(times, positions) / std::sqrt(squares * product(times, times)),
                         product(times, positions) / squares, squares / (kLists - 1)};
}

void add_correlation(const ListAnalysis& analysis, Design& design) {
  constexpr double kNearlyTheSame = 0.85;
  if (std::isnan(analysis.correlation)) return;
  RowWriter(design.materials.summary, 0).real("r_with_position", analysis.correlation);
  std::string finding = fmt::format(
      "In these lists, the model's predictions correlate with ordinal position at r = {:.2f}.",
      analysis.correlation);
  if (analysis.correlation > kNearlyTheSame &&
      design.experiment.find("procedure.spread") == nullptr)
    finding += fmt::format(
        " So your data could hardly tell the two apart; if that is your question, add --spread {}.",
        design.materials.sets.size() / 2);
  design.findings.push_back(finding);
}

}  // namespace deltalab
