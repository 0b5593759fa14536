#pragma once

#include "base/inputs.h"
#include "base/word_vectors.h"

namespace deltalab::naming {

// The words that an experiment's phases will look up, found without reading its vocabulary, which
// is taken to be a file of word vectors.
WantedWords needed_words(const Parameters& experiment, Inputs& inputs);

}  // namespace deltalab::naming
