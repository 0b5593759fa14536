// The vocabulary that people's data give, for an experiment that names no other.
#pragma once

#include <memory>

#include "families/naming/data/ordered_data.h"
#include "lexicon/vocabulary.h"

namespace deltalab::naming::fit {

// A category vocabulary from the column of sets, or from vocabulary.columns.categories. Words are
// in the order in which they are first replayed, so that sorting the file cannot change a result.
std::shared_ptr<const Vocabulary> own_vocabulary(const OrderedData& data,
                                                 const Parameters& parameters, Inputs& inputs);

}  // namespace deltalab::naming::fit
