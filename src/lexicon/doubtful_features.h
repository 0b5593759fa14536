// Norms that can be read, but will not give the likenesses that their user expects.
#pragma once

#include "core/inputs.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// Warns of up to five features that most words have, on a much larger scale than all others, and
// that make up most of the words' squared lengths. Word frequency beside ratings is such a feature.
void warn_of_swamping(const Vocabulary& vocabulary, Inputs& inputs);

// Warns if the features are of both signs, or dense: the naming models are made for neither.
void warn_of_embedding(const Vocabulary& vocabulary, Inputs& inputs);

}  // namespace deltalab
