// The vocabulary that people's data give, for an experiment that names no other.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "analysis/fit/data_columns.h"
#include "lexicon/vocabulary.h"

namespace deltalab::fit {

struct OrderedData {
  const Table& table;
  const DataColumns& columns;          // with a column of sets
  std::span<const size_t> rows;        // in the order of replay
  const std::vector<bool>& is_filler;  // of each row of the table
};

// A category vocabulary from the column of sets, or from vocabulary.columns.categories. Words are
// in the order in which they are first replayed, so that sorting the file cannot change a result.
std::shared_ptr<const Vocabulary> own_vocabulary(const OrderedData& data,
                                                 const Parameters& parameters, Inputs& inputs);

}  // namespace deltalab::fit
