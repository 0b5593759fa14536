#include "lexicon/set_table.h"

#include <map>

namespace deltalab {

std::vector<NamedMentions> sets_from_table(const Table& table) {
  const Column* words = table.find("word") ? table.find("word") : table.find("item");
  const Column* names = table.find("set") ? table.find("set") : table.find("category");
  std::vector<NamedMentions> sets;
  std::map<std::string, size_t> index;
  const auto add = [&](const std::string& set, const Column& column, size_t row) {
    if (column.missing(row) || set.empty()) return;
    if (index.emplace(set, sets.size()).second) sets.push_back({set});
    sets[index[set]].words.push_back({column.text(row), table.position(row)});
  };
  if (words != nullptr && names != nullptr) {
    for (size_t row = 0; row < table.rows(); ++row) add(names->text(row), *words, row);
    return sets;
  }
  for (const Column& column : table.columns)
    for (size_t row = 0; row < table.rows(); ++row) add(column.name, column, row);
  return sets;
}

}  // namespace deltalab
