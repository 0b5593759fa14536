#pragma once

#include <string>
#include <vector>

#include "base/table.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

struct NamedMentions {
  std::string name;
  std::vector<Mention> words;
};

// Sets in the order of their first mention, from a table with one row a word (the columns set or
// category, and word or item) or with one column a set.
std::vector<NamedMentions> sets_from_table(const Table& table);

}  // namespace deltalab
