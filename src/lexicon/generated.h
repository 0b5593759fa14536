// Vocabularies that are described by a few numbers: Seip's groups and Oppenheim's grid.
#pragma once

#include <vector>

#include "core/parameters.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// vocabulary.synthetic.* and vocabulary.grid.*
std::vector<Parameter> generated_parameters();

// The words g1w1, g1w2, ... in the groups group1, group2, ...
Vocabulary synthetic_vocabulary(const Parameters& parameters);

// The words r1c1, r1c2, ... in the groups row1, row2, ... Each row's list starts one column later
// than the last, so that the k-th words of the rows form a diagonal.
Vocabulary grid_vocabulary(const Parameters& parameters);

}  // namespace deltalab
