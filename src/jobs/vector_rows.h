// Vectors, from any kind of file that people keep them in.
#pragma once

#include <string>
#include <vector>

#include "core/inputs.h"

namespace deltalab {

// Both analyses of them take time cubic in the items.
inline constexpr size_t kMostClustered = 1'000;

struct VectorRows {
  std::vector<std::vector<double>> points;  // at least one, and all of one length
  std::vector<std::string> names;           // of each; empty if the file has none
  std::vector<std::string> columns;         // that were used, if the file names them
};

// Lines of numbers, a distributed .data or .teach file, word vectors, or a table. Of many word
// vectors only those in `wanted` are read.
VectorRows read_vector_rows(const Settings& file, const TableOptions& options,
                            const std::vector<std::string>& wanted, Inputs& inputs);

}  // namespace deltalab
