#include "lexicon/set_table.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/headings.h"
#include "core/row_numbers.h"
#include "lexicon/category_columns.h"

namespace deltalab {
namespace {

std::vector<Mention> cells_of(const Table& table, const Column& column) {
  std::vector<Mention> words;
  for (size_t row = 0; row < table.rows(); ++row)
    if (!column.missing(row)) words.push_back({column.text(row), table.position(row)});
  return words;
}

size_t distinct_cells(const Table& table, const Column& column) {
  std::set<std::string> distinct;
  for (const Mention& cell : cells_of(table, column)) distinct.insert(cell.name);
  return distinct.size();
}

// Gathers words into sets, whose names may be spelt in several ways.
class SetGatherer {
 public:
  explicit SetGatherer(const Inputs& inputs) : fold_(inputs.fold) {}

  void add(const std::string& set, Mention word) {
    const std::string name = set.empty() || is_filler_set(set) ? "filler" : set;
    const auto [entry, is_new] = index_.emplace(loose_name(fold_, name), sets_.size());
    if (is_new) sets_.push_back({name});
    sets_[entry->second].words.push_back(std::move(word));
  }
  std::vector<NamedMentions> finish() && { return std::move(sets_); }

 private:
  std::string (*fold_)(std::string_view);
  std::vector<NamedMentions> sets_;
  std::map<std::string, size_t> index_;
};

std::vector<NamedMentions> sets_by_row(const Table& table, const Column& words, const Column& names,
                                       const Inputs& inputs) {
  SetGatherer sets(inputs);
  for (size_t row = 0; row < table.rows(); ++row) {
    if (words.missing(row))
      reject(table.position(row), "the column '{}' is empty; every row needs its word", words.name);
    sets.add(names.text(row), {words.text(row), table.position(row)});
  }
  return std::move(sets).finish();
}

// Numerals are named in experiments too.
bool is_headed_numerals(const Column& column) {
  const std::string name = plain_name(column.name);
  return name.find("digit") != std::string::npos || name.find("numeral") != std::string::npos ||
         name == "numbers";
}

std::vector<NamedMentions> sets_by_column(const Table& table, Inputs& inputs) {
  const SourcePosition header{table.name, table.header_line};
  SetGatherer sets(inputs);
  for (const Column* column : unnumbered_columns(table, inputs)) {
    const std::vector<Mention> words = cells_of(table, *column);
    if (words.empty()) reject(header, "the set '{}' has no words", column->name);
    // Columns called, say, Wort and Kategorie would otherwise pass for two sets.
    if (2 * distinct_cells(table, *column) <= words.size())
      reject(header,
             "the column '{}' repeats itself, so it is no set of words. If a row is a word, "
             "call the columns 'word' and 'category'; they are {}",
             column->name, listed(table.column_names(), "and", 20));
    if (holds_numbers(*column) && !is_headed_numerals(*column))
      inputs.warn(header,
                  "took the column '{}' for a set of words, though it "
                  "holds numbers; remove it if it is no set",
                  column->name);
    for (const Mention& word : words) sets.add(column->name, word);
  }
  return std::move(sets).finish();
}

}  // namespace

std::vector<const Column*> unnumbered_columns(const Table& table, Inputs& inputs) {
  const auto first_text = std::find_if(table.columns.begin(), table.columns.end(),
                                       [](const Column& column) { return !holds_numbers(column); });
  std::vector<const Column*> columns;
  for (const Column& column : table.columns) {
    if (first_text != table.columns.end() && holds_numbers(column) && !is_headed_numerals(column) &&
        (is_unnamed(table, column) ||
         row_numbers_in(table, column, &*first_text, 2) == RowNumbers::kYes))
      note_row_numbers(table, column, "if they are words, call the column 'numerals'", inputs);
    else
      columns.push_back(&column);
  }
  return columns;
}

std::vector<NamedMentions> sets_from_table(const Table& table, Inputs& inputs) {
  const SourcePosition header{table.name, table.header_line};
  if (table.rows() == 0) reject(header, "the table has a header but no rows");
  if (!has_row_a_word(table)) return sets_by_column(table, inputs);
  const Column* words = word_column(table);
  if (words != nullptr)
    if (const auto names = category_columns(table, *words, inputs); !names.empty())
      return sets_by_row(table, *words, *names[0], inputs);
  reject(header,
         "there is a column '{}' but no column '{}'; the columns are {}. Sets need both, "
         "or else one column for each set",
         (words != nullptr ? words : set_column(table))->name, words != nullptr ? "set" : "word",
         listed(table.column_names(), "and", 20));
}

bool has_row_a_word(const Table& table) {
  const Column* words = word_column(table);
  // Beside one column for each set, "item" numbers the rows.
  const bool only_numbers =
      words != nullptr && table.columns.size() > 2 &&
      row_numbers_in(table, *words, nullptr) == RowNumbers::kYes &&
      std::all_of(table.columns.begin(), table.columns.end(), [&](const Column& column) {
        return distinct_cells(table, column) == cells_of(table, column).size();
      });
  return set_column(table) != nullptr || (words != nullptr && !only_numbers);
}

bool is_filler_set(std::string_view name) {
  const std::string lowered = lower_case(name);
  return lowered == "filler" || lowered == "fillers";
}

bool names_fillers(std::string_view label) {
  return begins_with_word(label, {"filler", "fillers"});
}

void warn_if_named_like_fillers(const std::string& set, const std::string& file, Inputs& inputs) {
  if (names_fillers(set) && !is_filler_set(set))
    inputs.warn({file},
                "'{}' is taken for a set of related words; if they are "
                "unrelated fillers, call it just 'filler'",
                set);
}

void warn_if_headed_by_words(const Table& table, const Vocabulary& vocabulary, Inputs& inputs) {
  if (table.header_line == 0 || table.columns.size() < 2 || has_row_a_word(table)) return;
  const WordIndex index(vocabulary);
  const auto is_word = [&](const Column& column) { return index.find(column.name).has_value(); };
  if (std::all_of(table.columns.begin(), table.columns.end(), is_word))
    inputs.warn({table.name, table.header_line},
                "took {} for the names of sets, each with its words below it, "
                "though they are words of {}. If they are meant as words, give "
                "each set a column with a heading",
                listed(table.column_names(), "and", 6), vocabulary.source);
}

std::vector<Mention> words_from_table(const Table& table, Inputs& inputs) {
  const Column* named = word_column(table);
  if (named != nullptr && row_numbers_in(table, *named, nullptr) != RowNumbers::kYes)
    return cells_of(table, *named);
  const std::vector<const Column*> columns = unnumbered_columns(table, inputs);
  if (columns.size() != 1)
    return cells_of(table, named != nullptr ? *named : table.require("word"));
  std::vector<Mention> words = cells_of(table, *columns[0]);
  // A DataFrame has no lines, and its column's name is never a word. Nor is a name that stands
  // beside the heading of row numbers.
  const bool has_heading = named != nullptr || table.header_line == 0 ||
                           (table.columns.size() > 1 && !parse_number(table.columns[0].name));
  if (!has_heading)
    words.insert(words.begin(), {columns[0]->name, {table.name, table.header_line}});
  return words;
}

}  // namespace deltalab
