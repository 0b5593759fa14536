#include "families/naming/procedures/blocked_measures.h"

#include <cmath>

namespace deltalab::naming {
namespace {

// A tally keeps each contrast in three cells: homogeneous, heterogeneous, and their difference.
constexpr size_t kContrastCells = 3;

void add_contrast(std::span<Moments> cells, size_t index, double homogeneous,
                  double heterogeneous) {
  cells[kContrastCells * index].add(homogeneous);
  cells[kContrastCells * index + 1].add(heterogeneous);
  cells[kContrastCells * index + 2].add(homogeneous - heterogeneous);
}

Estimate contrast_part(const Tally& tally, const char* series, size_t index, size_t part) {
  return mean_estimate(tally.at(series, kContrastCells * index + part));
}

// The contrasts in the series "overall".
enum Overall : size_t {
  kTime,
  kTrialSlope,
  kCycleSlope,
  kWithinCycleSlope,
  kSemanticErrors,
  kOmissions,
  kOverallCount
};

void write_shares(RowWriter row, const std::string& name, const Tally& tally, Overall index) {
  const auto part = [&](size_t cell) { return tally.at("overall", kContrastCells * index + cell); };
  row.estimate(name + "_homogeneous", mean_share_estimate(part(0)))
      .estimate(name + "_heterogeneous", mean_share_estimate(part(1)))
      .estimate(name + "_difference", share_difference_estimate(part(2)));
}

}  // namespace

// One participant's times and errors in one condition.
struct BlockedMeasures::Scores {
  std::vector<Average> by_trial;  // cycle * the condition's set size + place in the cycle
  std::vector<Average> by_cycle;
  std::vector<Average> by_word;
  std::array<double, kOverallCount> overall{};
};

BlockedMeasures::BlockedMeasures(const ProcedureMaterials& materials, size_t cycles,
                                 SetSizes set_sizes)
    : vocabulary_(materials.vocabulary),
      relatedness_(materials.relatedness),
      measures_(materials.measures),
      sets_(materials.stimuli.sets),
      kinds_{sets_.size(), materials.stimuli.far_sets.size()},
      cycles_(cycles),
      set_sizes_(set_sizes) {
  for (const WordSet& set : sets_) set_words_ += set.words.size();
  word_number_.assign(vocabulary_.words.size(), set_words_);
  size_t number = 0;
  for (const WordSet& set : sets_)
    for (const int word : set.words) word_number_[word] = number++;
}

BlockedMeasures::Scores BlockedMeasures::score(size_t condition, const Schedule& schedule,
                                               std::span<const Outcome> outcomes) const {
  const size_t places = set_sizes_[condition];
  Scores scores{std::vector<Average>(cycles_ * places), std::vector<Average>(cycles_),
                std::vector<Average>(set_words_ + 1)};
  double trials = 0;
  for (const Block& block : schedule.blocks) {
    if (kinds_.of(block.source) != condition) continue;
    trials += block.size();
    const size_t size = block.size() / cycles_;
    for (size_t cycle = 0, trial = block.begin; cycle < cycles_; ++cycle) {
      for (size_t place = 0; place < size; ++place, ++trial) {
        const int32_t word = schedule.words[trial];
        const Outcome& outcome = outcomes[trial];
        if (outcome.response == word) [[likely]] {
          const Average one{outcome.time, 1};
          scores.by_trial[cycle * places + place].add(one);
          scores.by_word[word_number_[word]].add(one);
        } else if (outcome.response == kOmission) {
          ++scores.overall[kOmissions];
        } else {
          scores.overall[kSemanticErrors] += relatedness_.between(word, outcome.response);
        }
      }
    }
  }
  Average times;
  Average within_cycle_slope;
  for (size_t cycle = 0; cycle < cycles_; ++cycle) {
    const auto in_cycle = std::span(scores.by_trial).subspan(cycle * places, places);
    for (const Average& place : in_cycle) scores.by_cycle[cycle].add(place);
    times.add(scores.by_cycle[cycle]);
    within_cycle_slope.add(slope_of(in_cycle));
  }
  scores.overall[kTime] = times.mean();
  scores.overall[kTrialSlope] = slope_of(scores.by_trial);
  scores.overall[kCycleSlope] = slope_of(scores.by_cycle);
  scores.overall[kWithinCycleSlope] = within_cycle_slope.mean();
  scores.overall[kSemanticErrors] /= trials;
  scores.overall[kOmissions] /= trials;
  return scores;
}

void BlockedMeasures::measure(const Schedule& schedule, std::span<const Outcome> outcomes,
                              Tally& tally) const {
  const Scores related = score(kRelatedBlock, schedule, outcomes);
  const Scores mixed = score(kMixedBlock, schedule, outcomes);
  const std::span<Moments> overall = tally.cells("overall", kContrastCells * kOverallCount);
  for (size_t index = 0; index < kOverallCount; ++index)
    add_contrast(overall, index, related.overall[index], mixed.overall[index]);

  const std::span<Moments> cycles = tally.cells("cycles", kContrastCells * cycles_);
  for (size_t cycle = 0; cycle < cycles_; ++cycle)
    add_contrast(cycles, cycle, related.by_cycle[cycle].mean(), mixed.by_cycle[cycle].mean());

  add_means(related.by_trial, kConditions[0], tally);
  add_means(mixed.by_trial, kConditions[1], tally);
  measure_words(related, mixed, tally);
  if (kinds_.far == 0) return;
  const Scores far = score(kFarBlock, schedule, outcomes);
  add_means(far.by_trial, kConditions[kFarBlock], tally);
  add_means(far.by_cycle, "far cycles", tally);
  const std::span<Moments> distances = tally.cells("distances", 2 * kContrastCells);
  add_contrast(distances, 0, far.overall[kTime], mixed.overall[kTime]);
  add_contrast(distances, 1, related.overall[kTime], far.overall[kTime]);
}

// A set's heterogeneous mean is that of its own words in the mixed blocks.
void BlockedMeasures::measure_words(const Scores& related, const Scores& mixed,
                                    Tally& tally) const {
  const std::span<Moments> words = tally.cells("words", kContrastCells * set_words_);
  const std::span<Moments> sets = tally.cells("sets", kContrastCells * sets_.size());
  for (size_t set = 0, number = 0; set < sets_.size(); ++set) {
    Average in_related;
    Average in_mixed;
    for (size_t member = 0; member < sets_[set].words.size(); ++member, ++number) {
      add_contrast(words, number, related.by_word[number].mean(), mixed.by_word[number].mean());
      in_related.add(related.by_word[number]);
      in_mixed.add(mixed.by_word[number]);
    }
    add_contrast(sets, set, in_related.mean(), in_mixed.mean());
  }
}

// The ratio of the mean curves' slopes. The width of its interval comes from each participant's
// own slopes, whose mean differs from the curve's only through errors.
Estimate BlockedMeasures::mu(const Tally& tally) {
  std::array<LineFit, 2> curves;
  for (size_t condition = 0; condition < curves.size(); ++condition)
    for (size_t trial = 0; trial < tally.size(kConditions[condition]); ++trial)
      curves[condition].add(trial, tally.at(kConditions[condition], trial).mean());
  const double ratio = curves[1].slope() / curves[0].slope();
  if (!std::isfinite(ratio)) return {};
  const auto slopes = [&](size_t part) {
    return tally.at("overall", kContrastCells * kTrialSlope + part);
  };
  const Estimate paired = ratio_estimate(slopes(1), slopes(0), slopes(2));
  const double margin = paired.upper - paired.value;
  return {ratio, kMissing, ratio - margin, ratio + margin};
}

void BlockedMeasures::write_times(RowWriter row, const Tally& tally, const char* series,
                                  size_t index) const {
  row.estimate(measures_.homogeneous, contrast_part(tally, series, index, 0))
      .estimate(measures_.heterogeneous, contrast_part(tally, series, index, 1))
      .estimate(measures_.interference, contrast_part(tally, series, index, 2));
}

std::vector<std::string> BlockedMeasures::findings_from(const Table& summary) const {
  const Estimate homogeneous = estimate_at(summary, "homogeneous", 0);
  const Estimate interference = estimate_at(summary, "interference", 0);
  if (std::isnan(interference.value))
    return {
        "Interference cannot be measured: it needs correct responses in both related "
        "(homogeneous) and unrelated (heterogeneous) blocks."};
  const char* verdict = "The two kinds of block do not clearly differ";
  if (interference.lower > 0) verdict = "Words were named more slowly among related words";
  if (interference.upper < 0) verdict = "Words were named faster among related words";
  return {fmt::format("Naming took {:.2f} {} in blocks of related words (homogeneous) and "
                      "{:.2f} in blocks of unrelated words (heterogeneous). {} are the model's "
                      "naming time.",
                      homogeneous.value, measures_.units,
                      estimate_at(summary, "heterogeneous", 0).value, capitalised(measures_.units)),
          fmt::format("{}: the semantic interference, in {}, is {}.", verdict, measures_.units,
                      with_interval(interference))};
}

Table BlockedMeasures::summary_table(const Tally& tally, const Table& sets) const {
  Table summary{.name = "summary"};
  RowWriter row = summary.add_row();
  write_times(row, tally, "overall", kTime);
  row.estimate(measures_.mu, mu(tally));
  add_mean_dissimilarity(sets, row);
  for (const auto& [index, name] :
       {std::pair{kCycleSlope, "cycle_slope"}, {kWithinCycleSlope, "within_cycle_slope"}}) {
    size_t part = 0;
    for (const char* suffix : {"homogeneous", "heterogeneous", "difference"})
      row.estimate(fmt::format("{}_{}", name, suffix),
                   contrast_part(tally, "overall", index, part++));
  }
  write_shares(row, "semantic_errors", tally, kSemanticErrors);
  write_shares(row, "omissions", tally, kOmissions);
  return summary;
}

void BlockedMeasures::add_far_sets(const Tally& tally, PointSummary& summary) const {
  const Estimate interference = contrast_part(tally, "distances", 0, 2);
  const Estimate distance = contrast_part(tally, "distances", 1, 2);
  RowWriter(summary.tables[0], 0)
      .estimate(measures_.far, contrast_part(tally, "distances", 0, 0))
      .estimate(measures_.far_interference, interference)
      .estimate(measures_.close_less_far, distance);
  summary.headline.insert(summary.headline.end(),
                          {measures_.far_interference.name, measures_.close_less_far.name});
  if (std::isnan(interference.value)) return;
  summary.findings.push_back(fmt::format(
      "In the far sets the interference is {}, and in the close ones it is larger by {}.",
      with_interval(interference), with_interval(distance)));
}

Table BlockedMeasures::curves_table(const Tally& tally) const {
  Table curves{.name = "curves"};
  for (size_t condition = 0; condition < kConditions.size(); ++condition) {
    const size_t places = set_sizes_[condition];
    for (size_t trial = 0; trial < cycles_ * places; ++trial) {
      const size_t cycle = trial / places;
      curves.add_row()
          .text("condition", kConditions[condition])
          .integer("trial_in_block", trial + 1)
          .integer("cycle", cycle + 1)
          .integer("trial_in_cycle", trial % places + 1)
          .estimate(measures_.time, mean_estimate(tally.at(kConditions[condition], trial)));
    }
  }
  return curves;
}

Table BlockedMeasures::words_table(const Tally& tally) const {
  Table words{.name = "words"};
  for (const WordSet& set : sets_)
    for (const int word : set.words)
      write_times(words.add_row()
                      .text("set", set.name)
                      .text("word", vocabulary_.words[word].name)
                      .text("origin", vocabulary_.words[word].origin),
                  tally, "words", word_number_[word]);
  return words;
}

PointSummary BlockedMeasures::summarise(const Tally& tally) const {
  Table sets = describe_sets(sets_, vocabulary_);
  for (size_t set = 0; set < sets_.size(); ++set) write_times({sets, set}, tally, "sets", set);
  Table cycles{.name = "cycles"};
  for (size_t cycle = 0; cycle < cycles_; ++cycle) {
    RowWriter row = cycles.add_row().integer("cycle", cycle + 1);
    write_times(row, tally, "cycles", cycle);
    if (kinds_.far > 0) row.estimate(measures_.far, mean_estimate(tally.at("far cycles", cycle)));
  }
  const Table summary = summary_table(tally, sets);
  PointSummary result{.tables = {summary, curves_table(tally), cycles, sets, words_table(tally)},
                      .headline = {"homogeneous", "heterogeneous", "interference", "mu"},
                      .findings = findings_from(summary)};
  if (kinds_.far > 0) add_far_sets(tally, result);
  return result;
}

}  // namespace deltalab::naming
