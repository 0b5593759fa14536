#include "lexicon/sources.h"

#include <algorithm>

#include "lexicon/generated.h"

namespace deltalab {
namespace {

Vocabulary long_norms(const Table& table) {
  const Column& words = table.require(table.find("concept") ? "concept" : "word");
  const Column& features = table.require("feature");
  const Column& values = table.require(table.find("prod_freq") ? "prod_freq" : "value");
  Vocabulary vocabulary{.source = table.name};
  std::unordered_map<std::string, int> word_index;
  std::unordered_map<std::string, int> feature_index;
  for (size_t row = 0; row < table.rows(); ++row) {
    const auto word = word_index.emplace(words.text(row), vocabulary.words.size());
    if (word.second) vocabulary.words.push_back({words.text(row), {}, table.position(row)});
    const auto feature = feature_index.emplace(features.text(row), vocabulary.features.size());
    if (feature.second) vocabulary.features.push_back(features.text(row));
    auto& own = vocabulary.words[word.first->second].features;
    const int number = feature.first->second;
    if (std::none_of(own.begin(), own.end(), [&](auto& e) { return e.feature == number; }))
      own.push_back({number, table.number(values, row)});
  }
  for (Word& word : vocabulary.words) sort_features(word);
  return vocabulary;
}

}  // namespace

std::vector<Parameter> vocabulary_parameters() {
  std::vector<Parameter> declared = {
      {.key = "vocabulary.norms", .accepts = kFile, .help = "A file of feature norms."}};
  declare(declared, generated_parameters());
  declare(declared, table_parameters("vocabulary"));
  return declared;
}

std::shared_ptr<const Vocabulary> load_vocabulary(const Parameters& parameters, Inputs& inputs) {
  if (parameters.is_explicit("vocabulary.synthetic"))
    return std::make_shared<const Vocabulary>(synthetic_vocabulary(parameters));
  if (parameters.is_explicit("vocabulary.grid"))
    return std::make_shared<const Vocabulary>(grid_vocabulary(parameters));
  return std::make_shared<const Vocabulary>(long_norms(*inputs.table(
      parameters.require("vocabulary.norms"), table_options(parameters, "vocabulary"))));
}

}  // namespace deltalab
