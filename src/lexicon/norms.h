// Feature norms and embeddings, in the layouts that they are published in.
#pragma once

#include <string>
#include <vector>

#include "base/inputs.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// The keys of the same names. What is left unset is told from the table.
struct NormsOptions {
  std::string layout;
  std::string word_column;
  std::string feature_column;
  std::string value_column;
  std::string type_column;
  std::vector<Mention> ignored_columns;
  double min_value = 0;
  std::vector<Mention> feature_types;
  std::vector<Mention> excluded_feature_types;
  const Table* word_names = nullptr;
  const Table* feature_names = nullptr;
};

Vocabulary norms_vocabulary(const Table& table, const NormsOptions& options, Inputs& inputs);

}  // namespace deltalab
