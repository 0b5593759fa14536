// The [vocabulary] section of an experiment.
#pragma once

#include <memory>
#include <vector>

#include "core/idle_keys.h"
#include "core/inputs.h"
#include "core/parameters.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// Every key of [vocabulary] that says where words come from. `words` belongs to the experiment.
std::vector<Parameter> vocabulary_parameters();

// For the keys that describe the form of its files.
std::vector<IdleRule> idle_vocabulary_file_keys(const Parameters& parameters);

WantedWords every_word();

// The words of the source, with aliases and additions. Of a file of word vectors there may be only
// those that are `wanted` and those that [vocabulary] itself mentions. Throws ImpossibleDesign for
// a synthetic vocabulary that cannot exist.
std::shared_ptr<const Vocabulary> load_vocabulary(const Parameters& parameters, Inputs& inputs,
                                                  const WordRequest& wanted = every_word);

// The words that the keys words, aliases and add of [vocabulary] mention.
WantedWords words_in_keys(const Parameters& parameters, Inputs& inputs);

// Rows of the word vectors that vocabulary.norms names, read as the section's other keys say, but
// without aliases and additions.
Vocabulary vocabulary_of_rows(const Table& rows, const Parameters& parameters, Inputs& inputs);

// The names in a list of an experiment file, each with its line.
std::vector<Mention> mentions_in(const Settings& list);

}  // namespace deltalab
