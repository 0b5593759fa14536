// The jobs `norms info`, `near` and `distance`.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/source.h"
#include "base/monitor.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// The vocabulary that `source` describes with a [vocabulary] section and nothing else. Notes about
// the files go to `monitor`.
std::shared_ptr<const Vocabulary> open_vocabulary(const ExperimentSource& source,
                                                  const Monitor& monitor);

// One row: words, features, shared_features (that several words have), values, fewest_features,
// mean_features and most_features (of a word), lowest_value and highest_value.
Table vocabulary_summary(const Vocabulary& vocabulary);

// feature, words: the `count` features that most words have.
Table commonest_features(const Vocabulary& vocabulary, size_t count);

// word, cosine, d_w, shared (the features that add most to the cosine): up to `count` words with a
// positive cosine to `word`, nearest first.
Table nearest_words(const Vocabulary& vocabulary, const Mention& word, size_t count);

// One row. For two words: cosine, d_w, shared. If either is a group: d_g, d_a_first, d_a_second.
Table distance_between(const Vocabulary& vocabulary, std::span<const Mention> first,
                       std::span<const Mention> second);

}  // namespace deltalab
