// The measures of Seip (2015), section 5.1.4.
#pragma once

#include <span>

#include "lexicon/vocabulary.h"

namespace deltalab {

double cosine(const Word& a, const Word& b);

// D_W = sqrt(1 - cosine): 0 for identical words, 1 for words that share nothing.
double word_dissimilarity(const Word& a, const Word& b);

// D_G: the mean D_W over all pairs with one word from each group.
double group_dissimilarity(const Vocabulary& vocabulary, std::span<const int> a,
                           std::span<const int> b);

// D_A = D_G(group, group). Each word's pair with itself counts, as in the thesis.
double auto_dissimilarity(const Vocabulary& vocabulary, std::span<const int> group);

}  // namespace deltalab
