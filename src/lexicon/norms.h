// Feature norms and embeddings, in the layouts that they are published in.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/inputs.h"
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
  std::vector<Mention> kept_columns;
  std::string repeats;
  double min_value = 0;
  std::vector<Mention> feature_types;
  std::vector<Mention> excluded_feature_types;
  std::shared_ptr<const Table> word_names;
  std::shared_ptr<const Table> feature_names;
};

Vocabulary norms_vocabulary(const Table& table, const NormsOptions& options, Inputs& inputs);

// The same for rows of word vectors (WordVectors::table), where there is nothing to tell: every
// number is a feature and any token is a word. There may be no rows.
Vocabulary vectors_vocabulary(const Table& table, const NormsOptions& options, Inputs& inputs);

}  // namespace deltalab
