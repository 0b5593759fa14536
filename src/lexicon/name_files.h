// Files that name the rows or the columns of a bare matrix.
#pragma once

#include <string_view>
#include <vector>

#include "core/inputs.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// `wanted` names, one for each `unit` ("row" or "column") of `matrix`. Whether the file has a
// heading follows from its length; where its first line does not look the part, there is a warning.
std::vector<Mention> names_from(const Table& names, size_t wanted, const Table& matrix,
                                std::string_view unit, Inputs& inputs);

}  // namespace deltalab
