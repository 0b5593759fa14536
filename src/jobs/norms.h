// The jobs `norms info`, `near` and `distance`.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/monitor.h"
#include "jobs/source.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// Counts over all the words of a vocabulary.
struct NormsCensus {
  // One row: words, features, shared_features (that several words have), values, fewest_features,
  // mean_features and most_features (of a word), lowest_value and highest_value.
  Table summary;
  // feature, words: the ten features that most words have.
  Table commonest_features;
};

// The vocabulary that a [vocabulary] section describes. A large file of word vectors is never held
// whole: a question that needs its numbers reads it again, a part at a time. Notes about the files
// go to `monitor`.
class Norms {
 public:
  // Distances among the `foreseen` words will need no further reading.
  Norms(ExperimentSource source, std::vector<std::string> foreseen, const Monitor& monitor);

  size_t word_count() const;
  // In the source's order.
  void for_each_word(const std::function<void(std::string_view)>& visit) const;
  const std::vector<std::string>& features() const { return opened_->features; }
  // For a foreseen word.
  bool has(const std::string& word) const { return WordIndex(*opened_).find(word).has_value(); }

  NormsCensus census(const Monitor& monitor) const;
  // word, cosine, d_w, shared (the features that add most to the cosine): up to `count` words with
  // a positive cosine to `word`, nearest first.
  Table nearest_words(const Mention& word, size_t count, const Monitor& monitor) const;
  // One row. For two words: cosine, d_w, shared. If either is a group: d_g, d_a_first, d_a_second.
  Table distance_between(std::span<const Mention> first, std::span<const Mention> second,
                         const Monitor& monitor) const;

 private:
  FileInputs new_inputs(const Monitor& monitor) const;
  std::shared_ptr<const Vocabulary> with_words(std::span<const Mention> words,
                                               const Monitor& monitor) const;
  // Gives `picked`, then the file's other words in parts that number their features alike.
  void for_each_part(const Vocabulary& picked, const Monitor& monitor,
                     const std::function<void(const Vocabulary&)>& visit) const;

  ExperimentSource source_;
  Parameters parameters_;
  FileInputs::Readings readings_;  // empty where `opened_` has every word
  std::shared_ptr<const Vocabulary> opened_;
};

}  // namespace deltalab
