// Ways to use a word that the norms lack. Both mark the word's origin.
#pragma once

#include "core/inputs.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// Appends the words of `added`, whose features are matched to the vocabulary's by loose name.
void add_words(Vocabulary& vocabulary, const Vocabulary& added, Inputs& inputs);

// `aliases` is a section such as { snake = "rattlesnake" }. The word is renamed, not copied, since
// a network that learned the whole vocabulary could not tell the two apart.
void apply_aliases(Vocabulary& vocabulary, const Settings& aliases, Inputs& inputs);

}  // namespace deltalab
