#include "app/norms.h"

#include <algorithm>

#include "lexicon/dissimilarity.h"
#include "lexicon/sources.h"

namespace deltalab {
namespace {

// Up to `count` indices of positive scores, highest first. Ties keep their order.
std::vector<int> highest(const std::vector<double>& scores, size_t count) {
  std::vector<int> order;
  for (int index = 0; index < std::ssize(scores); ++index)
    if (scores[index] > 0) order.push_back(index);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return scores[a] > scores[b]; });
  order.resize(std::min(order.size(), count));
  return order;
}

std::vector<double> words_having_each_feature(const Vocabulary& vocabulary) {
  std::vector<double> holders(vocabulary.features.size());
  for (const Word& word : vocabulary.words)
    for (const FeatureValue& entry : word.features) ++holders[entry.feature];
  return holders;
}

std::string strongest_shared(const Vocabulary& vocabulary, const Word& a, const Word& b) {
  constexpr size_t kFeaturesShown = 3;
  std::vector<double> own(vocabulary.features.size());
  std::vector<double> products(own.size());
  for (const auto& [feature, value] : a.features) own[feature] = value;
  for (const auto& [feature, value] : b.features) products[feature] = own[feature] * value;
  std::string names;
  for (const int feature : highest(products, kFeaturesShown))
    names += (names.empty() ? "" : ", ") + vocabulary.features[feature];
  return names;
}

void write_likeness(RowWriter row, const Vocabulary& vocabulary, const Word& a, const Word& b) {
  row.real("cosine", cosine(a, b))
      .real("d_w", word_dissimilarity(a, b))
      .text("shared", strongest_shared(vocabulary, a, b));
}

std::vector<int> comparable_words(const Vocabulary& vocabulary, std::span<const Mention> mentions) {
  const std::vector<int> found = find_words(vocabulary, mentions);
  for (const int index : found)
    if (const Word& word = vocabulary.words[index]; word.features.empty())
      reject(word.where, "'{}' has no features, so it cannot be compared with other words",
             word.name);
  return found;
}

}  // namespace

std::shared_ptr<const Vocabulary> open_vocabulary(const ExperimentSource& source,
                                                  const Monitor& monitor) {
  const std::vector<Parameter> declared = vocabulary_parameters();
  FileInputs inputs(source.folder, source.supplied);
  auto vocabulary = load_vocabulary(Parameters(source.settings, declared), inputs);
  for (const std::string& note : inputs.notes()) monitor.note(note);
  for (const std::string& warning : inputs.warnings()) monitor.warn(warning);
  return vocabulary;
}

Table vocabulary_summary(const Vocabulary& vocabulary) {
  std::vector<double> sizes;
  std::vector<double> values;
  for (const Word& word : vocabulary.words) {
    sizes.push_back(word.features.size());
    for (const FeatureValue& entry : word.features) values.push_back(entry.value);
  }
  const std::vector<double> holders = words_having_each_feature(vocabulary);
  const auto held_by = [&](double least) {
    return std::count_if(holders.begin(), holders.end(),
                         [&](double words) { return words >= least; });
  };
  Table summary{.name = "summary"};
  summary.add_row()
      .integer("words", sizes.size())
      .integer("features", held_by(1))
      .integer("shared_features", held_by(2))
      .integer("values", values.size())
      .integer("fewest_features", *std::min_element(sizes.begin(), sizes.end()))
      .real("mean_features", static_cast<double>(values.size()) / sizes.size())
      .integer("most_features", *std::max_element(sizes.begin(), sizes.end()))
      .real("lowest_value",
            values.empty() ? kMissing : *std::min_element(values.begin(), values.end()))
      .real("highest_value",
            values.empty() ? kMissing : *std::max_element(values.begin(), values.end()));
  return summary;
}

Table commonest_features(const Vocabulary& vocabulary, size_t count) {
  const std::vector<double> holders = words_having_each_feature(vocabulary);
  Table table{.name = "features",
              .columns = {{"feature", ColumnType::kText}, {"words", ColumnType::kInteger}}};
  for (const int feature : highest(holders, count))
    table.add_row()
        .text("feature", vocabulary.features[feature])
        .integer("words", holders[feature]);
  return table;
}

Table nearest_words(const Vocabulary& vocabulary, const Mention& word, size_t count) {
  const Word& centre = vocabulary.words[comparable_words(vocabulary, {&word, 1})[0]];
  std::vector<double> cosines;
  cosines.reserve(vocabulary.words.size());
  for (const Word& other : vocabulary.words)
    cosines.push_back(&other == &centre ? 0 : cosine(centre, other));
  Table table{
      .name = "neighbours",
      .columns = {{"word", ColumnType::kText}, {"cosine"}, {"d_w"}, {"shared", ColumnType::kText}}};
  for (const int index : highest(cosines, count)) {
    const Word& other = vocabulary.words[index];
    write_likeness(table.add_row().text("word", other.name), vocabulary, centre, other);
  }
  return table;
}

Table distance_between(const Vocabulary& vocabulary, std::span<const Mention> first,
                       std::span<const Mention> second) {
  if (first.empty() || second.empty())
    reject({}, "a distance needs at least one word on each side");
  std::vector<Mention> both(first.begin(), first.end());
  both.insert(both.end(), second.begin(), second.end());
  const std::vector<int> words = comparable_words(vocabulary, both);
  const std::span<const int> a = std::span(words).first(first.size());
  const std::span<const int> b = std::span(words).last(second.size());
  Table table{.name = "distance"};
  if (words.size() == 2)
    write_likeness(table.add_row(), vocabulary, vocabulary.words[a[0]], vocabulary.words[b[0]]);
  else
    table.add_row()
        .real("d_g", group_dissimilarity(vocabulary, a, b))
        .real("d_a_first", auto_dissimilarity(vocabulary, a))
        .real("d_a_second", auto_dissimilarity(vocabulary, b));
  return table;
}

}  // namespace deltalab
