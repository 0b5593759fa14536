#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/inputs.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// What becomes of several values for one word and feature: the key vocabulary.repeats.
enum class Repeats { kFirst, kSum, kMean };

// Gathers a vocabulary from the cells of a table, in any order.
class VocabularyBuilder {
 public:
  // Values that are nearer to 0 than `min_value`, once repeats are combined, are left out.
  VocabularyBuilder(const std::string& source, Inputs& inputs, Repeats repeats = Repeats::kFirst,
                    double min_value = 0);

  // The index of the word or feature, which is added if it is new. Features with the same loose
  // name are one feature. Such words stay apart, since "Turkey" need not be "turkey".
  int word(const std::string& name, const SourcePosition& where);
  int feature(const std::string& name);
  // A zero says that the word lacks the feature.
  void set(int word, int feature, double value) {
    vocabulary_.words[word].features.push_back({feature, value});
  }
  size_t words() const { return vocabulary_.words.size(); }

  // Notes what was merged or left out.
  Vocabulary finish() &&;

 private:
  void settle_values(Word& word);

  Vocabulary vocabulary_;
  Inputs* inputs_;
  Repeats repeats_;
  double min_value_;
  size_t small_values_ = 0;
  Incidents repeated_;
  std::unordered_map<std::string, int> words_;
  std::unordered_map<std::string, int> features_;
  std::unordered_map<std::string, int> loose_features_;
  Incidents merged_;
};

}  // namespace deltalab
