// Which cells of a table are a matrix of words by features, and what its rows and columns are.
#pragma once

#include <vector>

#include "lexicon/norms.h"

namespace deltalab {

struct Matrix {
  bool is_transposed = false;  // so that a column is a word
  std::vector<const Column*> columns;
  std::vector<Mention> row_names;
  std::vector<Mention> column_names;
};

// Leaves out text and row numbers, with notes.
Matrix find_matrix(const Table& table, const NormsOptions& options, Inputs& inputs);

// For WordVectors::table.
Matrix vectors_matrix(const Table& table, const NormsOptions& options, Inputs& inputs);

// The column that names features; null if there is none.
const Column* feature_column(const Table& table, const NormsOptions& options);

}  // namespace deltalab
