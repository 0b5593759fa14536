// The [vocabulary] section of an experiment.
#pragma once

#include <memory>
#include <vector>

#include "base/inputs.h"
#include "base/parameters.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// Every key of [vocabulary] that says where words come from. `words` belongs to the experiment.
std::vector<Parameter> vocabulary_parameters();

// All the words of the source, with aliases and additions. Throws ImpossibleDesign for a synthetic
// vocabulary that cannot exist.
std::shared_ptr<const Vocabulary> load_vocabulary(const Parameters& parameters, Inputs& inputs);

// The names in a list of an experiment file, each with its line.
std::vector<Mention> mentions_in(const Settings& list);

}  // namespace deltalab
