#include "families/naming/speech_errors.h"
#include "lexicon/meanings.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace deltalab::naming {
namespace {

// A perseveration repeats a response given at most this many trials before, in the same block.
constexpr size_t kLongestLag = 12;

enum ResponseType : size_t { kSemantic, kUnrelated, kOmitted, kCorrect, kResponseTypes };

ResponseType classify(int32_t word, int32_t response, const Relatedness& relatedness) {
  if (response == word) return kCorrect;
  if (response == kOmission) return kOmitted;
  return relatedness.between(word, response) ? kSemantic : kUnrelated;
}

// How many trials ago `word` was last said; 0 if not lately.
size_t lag_of(int32_t word, size_t trial, const Block& block, std::span<const Outcome> outcomes) {
  for (size_t lag = 1; lag <= std::min(kLongestLag, trial - block.begin); ++lag)
    if (outcomes[trial - lag].response == word) return lag;
  return 0;
}

// Each perseveration is set against chance: the lags of all the recent responses that would have
// been an error of the same kind, taken as equally likely.
void measure_perseveration(const Responses& responses, size_t trial, const Block& block,
                           const Relatedness& relatedness, Tally& tally, Average& recency) {
  const int32_t word = responses.schedule.words[trial];
  const int32_t response = responses.outcomes[trial].response;
  const size_t observed = lag_of(response, trial, block, responses.outcomes);
  if (observed == 0) return;
  const ResponseType kind = classify(word, response, relatedness);
  std::array<bool, kLongestLag + 1> is_candidate{};
  Average chance;
  for (size_t lag = 1; lag <= std::min(kLongestLag, trial - block.begin); ++lag) {
    const int32_t said = responses.outcomes[trial - lag].response;
    is_candidate[lag] = classify(word, said, relatedness) == kind &&
                        lag_of(said, trial, block, responses.outcomes) == lag;
    if (is_candidate[lag]) chance.add(lag);
  }
  recency.add(chance.mean() - observed);
  const std::span<Moments> cells = tally.cells("perseverations", 2 * kLongestLag);
  for (size_t lag = 1; lag <= kLongestLag; ++lag) {
    cells[lag - 1].add(lag == observed);
    cells[kLongestLag + lag - 1].add(is_candidate[lag] / chance.count);
  }
}

Column& word_column(const char* name, const Vocabulary& vocabulary, TrialColumns& columns) {
  Column& column = columns.text(name);
  if (column.levels.empty())
    for (const Word& word : vocabulary.words) column.levels.push_back(word.name);
  return column;
}

std::vector<double>& real_column(const char* name, int decimals, TrialColumns& columns) {
  Column& column = columns.column(name, ColumnType::kReal);
  column.decimals = decimals;
  return column.values;
}

}  // namespace

bool Relatedness::between(int32_t a, int32_t b) const {
  constexpr double kLeastRelated = 0.25;  // half of what a set gives its words
  if (meanings_ != nullptr) return meanings_->similarity(a, b) >= kLeastRelated;
  auto other = words_[b].features.begin();
  for (const FeatureValue& own : words_[a].features) {
    while (other != words_[b].features.end() && other->feature < own.feature) ++other;
    if (other != words_[b].features.end() && other->feature == own.feature) return true;
  }
  return false;
}

void describe_responses(const Responses& responses, const Vocabulary& vocabulary,
                        const Measure& time, TrialColumns& columns) {
  const Relatedness relatedness(vocabulary);
  const size_t rows = responses.outcomes.size();
  const auto words = add_cells(word_column("word", vocabulary, columns).values, rows);
  const auto said = add_cells(word_column("response", vocabulary, columns).values, rows);
  const auto correct = add_cells(columns.integers("correct"), rows);
  Column& error_type = columns.text("error_type");
  if (error_type.levels.empty()) error_type.levels = {"semantic", "unrelated", "omission"};
  const auto error_types = add_cells(error_type.values, rows);
  const auto times = add_cells(real_column(time.name.c_str(), 4, columns), rows);
  const auto activation = add_cells(real_column("activation", 6, columns), rows);
  const auto lags = add_cells(columns.integers("perseveration_lag"), rows);
  for (const Block& block : responses.schedule.blocks) {
    for (size_t trial = block.begin; trial < block.end; ++trial) {
      const int32_t word = responses.schedule.words[trial];
      const Outcome& outcome = responses.outcomes[trial];
      const ResponseType type = classify(word, outcome.response, relatedness);
      const size_t lag =
          type < kOmitted ? lag_of(outcome.response, trial, block, responses.outcomes) : 0;
      words[trial] = word;
      said[trial] = type == kOmitted ? kMissing : outcome.response;
      correct[trial] = type == kCorrect;
      error_types[trial] = type == kCorrect ? kMissing : static_cast<double>(type);
      times[trial] = outcome.time;
      activation[trial] = outcome.activation;
      lags[trial] = lag == 0 ? kMissing : lag;
    }
  }
}

void measure_errors(const Responses& responses, const Relatedness& relatedness, Tally& tally) {
  const size_t trials = responses.outcomes.size();
  const std::span<const int32_t> words = responses.schedule.words;
  std::array<size_t, kResponseTypes> counts{};
  Average recency;
  for (const Block& block : responses.schedule.blocks) {
    for (size_t trial = block.begin; trial < block.end; ++trial) {
      if (responses.outcomes[trial].response == words[trial]) [[likely]]
        continue;
      const ResponseType type =
          classify(words[trial], responses.outcomes[trial].response, relatedness);
      ++counts[type];
      if (type != kOmitted)
        measure_perseveration(responses, trial, block, relatedness, tally, recency);
    }
  }
  counts[kCorrect] = trials - counts[kSemantic] - counts[kUnrelated] - counts[kOmitted];
  const std::span<Moments> rates = tally.cells("verdicts", kResponseTypes);
  for (size_t type = 0; type < kResponseTypes; ++type)
    rates[type].add(static_cast<double>(counts[type]) / trials);
  tally.cell("recency").add(recency.mean());
}

PointSummary summarise_errors(const Tally& tally) {
  const auto rate = [&](ResponseType type) {
    return mean_share_estimate(tally.at("verdicts", type));
  };
  const Measure accuracy{"accuracy", "Accuracy", "Share named correctly", "",
                         "Naming times are of correct responses only. Where errors are common, the "
                         "hardest trials drop out, and times can fall for that reason alone."};
  Table summary{.name = "summary"};
  summary.add_row()
      .estimate(accuracy, rate(kCorrect))
      .estimate("semantic_errors", rate(kSemantic))
      .estimate("unrelated_errors", rate(kUnrelated))
      .estimate("omissions", rate(kOmitted))
      .estimate("perseveration_recency", mean_estimate(tally.at("recency")));
  Table perseverations{.name = "perseverations"};
  for (size_t lag = 1; lag <= kLongestLag; ++lag) {
    const Moments observed = tally.at("perseverations", lag - 1);
    perseverations.add_row()
        .integer("lag", lag)
        .integer("count", std::round(observed.sum()))
        .estimate("observed", share_estimate(observed))
        .real("chance", tally.at("perseverations", kLongestLag + lag - 1).mean());
  }
  const std::string finding =
      rate(kCorrect).value == 1
          ? "Every test response was correct."
          : fmt::format(
                "{:.2f}% of test responses were correct. Another {:.2f}% were related words, "
                "{:.2f}% unrelated words and {:.2f}% omissions.",
                100 * rate(kCorrect).value, 100 * rate(kSemantic).value,
                100 * rate(kUnrelated).value, 100 * rate(kOmitted).value);
  PointSummary result{.tables = {summary, perseverations}, .findings = {finding}};
  // A sweep has no findings, and its times must not be read without this.
  constexpr double kLeastHarmlessAccuracy = 0.95;
  if (rate(kCorrect).value < kLeastHarmlessAccuracy) result.headline = {accuracy.name};
  return result;
}

}  // namespace deltalab::naming
