// A file of word vectors, read whole and for one word, which must come out the same.
#include "harness.h"
#include "lexicon/norms.h"
#include "lexicon/sources.h"

namespace deltalab::fuzz {
namespace {

Vocabulary read_words(std::string_view input, const WantedWords& wanted) {
  ConfinedInputs inputs(input);
  const auto vectors = inputs.word_vectors("", {.section = "vocabulary"}, [&] { return wanted; });
  if (!vectors) reject({}, "these are not word vectors");
  return vectors_vocabulary(vectors->table, {}, inputs);
}

// Nothing if the word is not found.
std::optional<std::vector<double>> values_of(const Vocabulary& vocabulary,
                                             const std::string& name) {
  const std::optional<int> word = WordIndex(vocabulary).find(name);
  if (!word) return {};
  std::vector<double> values(vocabulary.features.size());
  for (const auto& [feature, value] : vocabulary.words[*word].features) values[feature] = value;
  return values;
}

}  // namespace

void try_input(std::string_view input) {
  const Vocabulary whole = read_words(input, every_word());
  std::vector<std::string> names = {"horse", "HORSE"};
  if (!whole.words.empty()) names.push_back(whole.words.back().name);
  for (const std::string& name : names)
    require(values_of(read_words(input, {{name}}), name) == values_of(whole, name),
            "picking a word gives what reading all does");
}

}  // namespace deltalab::fuzz
