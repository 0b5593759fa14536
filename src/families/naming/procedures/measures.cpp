#include "families/naming/procedures/measures.h"

#include <cmath>

#include "lexicon/dissimilarity.h"

namespace deltalab::naming {

double slope_of(std::span<const Average> means) {
  LineFit fit;
  for (size_t index = 0; index < means.size(); ++index) fit.add(index, means[index].mean());
  return fit.slope();
}

void add_means(std::span<const Average> means, const char* series, Tally& tally) {
  const std::span<Moments> cells = tally.cells(series, means.size());
  for (size_t index = 0; index < means.size(); ++index) cells[index].add(means[index].mean());
}

Table positions_table(const Tally& tally, size_t positions, const Measure& time) {
  Table table{.name = "positions"};
  for (size_t position = 0; position < positions; ++position)
    table.add_row()
        .integer("ordinal_position", position + 1)
        .estimate(time, mean_estimate(tally.at("positions", position)));
  return table;
}

std::string slope_finding(const Estimate& slope, const Measure& time) {
  if (std::isnan(slope.value))
    return "Interference cannot be measured: it needs correct responses at two positions of a set.";
  const char* verdict = "Naming did not clearly change";
  if (slope.lower > 0) verdict = "Naming slowed";
  if (slope.upper < 0) verdict = "Naming sped up";
  return fmt::format(
      "{} with each further word from the same set: the change in {}s, the "
      "model's naming time, is {} a position.",
      verdict, time.unit, with_interval(slope));
}

Table describe_sets(std::span<const WordSet> sets, const Vocabulary& vocabulary) {
  std::vector<Average> to_others(sets.size());
  for (size_t a = 0; a < sets.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      const double d_g = group_dissimilarity(vocabulary, sets[a].words, sets[b].words);
      to_others[a].add(d_g);
      to_others[b].add(d_g);
    }
  }
  Table table{.name = "sets"};
  for (size_t index = 0; index < sets.size(); ++index) {
    const WordSet& set = sets[index];
    std::string words;
    for (const int word : set.words)
      words += (words.empty() ? "" : ", ") + vocabulary.words[word].name;
    const double size = set.words.size();
    const double d_a = auto_dissimilarity(vocabulary, set.words);
    table.add_row()
        .text("set", set.name)
        .text("words", words)
        .real("d_w", size > 1 ? d_a * size / (size - 1) : kMissing)
        .real("d_a", d_a)
        .real("d_g", to_others[index].mean());
  }
  return table;
}

void add_mean_dissimilarity(const Table& sets, RowWriter& summary) {
  for (const char* name : {"d_a", "d_g"}) {
    Average over_sets;
    for (const double value : sets.require(name).values) over_sets.add(value);
    summary.real(name, over_sets.mean());
  }
}

}  // namespace deltalab::naming
