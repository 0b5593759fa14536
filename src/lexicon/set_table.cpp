#include "lexicon/set_table.h"

#include <map>

#include "lexicon/columns.h"

namespace deltalab {
namespace {

std::vector<Mention> cells_of(const Table& table, const Column& column) {
  std::vector<Mention> words;
  for (size_t row = 0; row < table.rows(); ++row)
    if (!column.missing(row)) words.push_back({column.text(row), table.position(row)});
  return words;
}

std::vector<NamedMentions> sets_by_row(const Table& table, const Column& words,
                                       const Column& names) {
  std::vector<NamedMentions> sets;
  std::map<std::string, size_t> index;
  for (size_t row = 0; row < table.rows(); ++row) {
    if (words.missing(row))
      reject(table.position(row), "the column '{}' is empty; every row needs its word", words.name);
    const std::string name =
        names.missing(row) || is_filler_set(names.text(row)) ? "filler" : names.text(row);
    const auto [entry, is_new] = index.emplace(lower_case(name), sets.size());
    if (is_new) sets.push_back({name});
    sets[entry->second].words.push_back({words.text(row), table.position(row)});
  }
  return sets;
}

}  // namespace

std::vector<NamedMentions> sets_from_table(const Table& table) {
  const SourcePosition header{table.name, table.header_line};
  if (table.rows() == 0) reject(header, "the table has a header but no rows");
  const Column* words = word_column(table);
  const Column* names = set_column(table);
  if (words != nullptr && names != nullptr) return sets_by_row(table, *words, *names);
  if (words != nullptr || names != nullptr)
    reject(header,
           "there is a column '{}' but no column '{}'; the columns are {}. Sets need both, "
           "or else one column for each set",
           (words != nullptr ? words : names)->name, words != nullptr ? "set" : "word",
           listed(table.column_names(), "and", 20));
  std::vector<NamedMentions> sets;
  for (const Column& column : table.columns) {
    if (is_unnamed(table, column) && holds_numbers(column)) continue;  // row numbers
    sets.push_back({column.name, cells_of(table, column)});
    if (sets.back().words.empty()) reject(header, "the set '{}' has no words", column.name);
    // Columns called, say, Wort and Kategorie would otherwise pass for two sets.
    if (column.type == ColumnType::kText && 2 * column.levels.size() <= sets.back().words.size())
      reject(header,
             "the column '{}' repeats itself, so it is no set of words. If a row is a word, "
             "call the columns 'word' and 'category'; they are {}",
             column.name, listed(table.column_names(), "and", 20));
  }
  return sets;
}

bool is_filler_set(std::string_view name) {
  const std::string lowered = lower_case(name);
  return lowered == "filler" || lowered == "fillers";
}

std::vector<Mention> words_from_table(const Table& table) {
  if (const Column* named = word_column(table)) return cells_of(table, *named);
  if (table.columns.size() != 1) return cells_of(table, table.require("word"));
  std::vector<Mention> words = cells_of(table, table.columns[0]);
  // A DataFrame has no lines, and its column's name is never a word.
  if (table.header_line > 0)
    words.insert(words.begin(), {table.columns[0].name, {table.name, table.header_line}});
  return words;
}

}  // namespace deltalab
