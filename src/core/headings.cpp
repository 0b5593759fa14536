#include "core/headings.h"

#include <algorithm>
#include <array>

#include "core/row_numbers.h"
#include "core/text.h"

namespace deltalab {
namespace {

// "item" comes late, since beside "word" it is usually a number.
const std::initializer_list<std::string_view> kWordNames = {"word", "concept",  "exemplar",
                                                            "item", "stimulus", "cue"};

bool is_called(const std::string& plain, std::string_view name) {
  return plain.starts_with(name) &&
         (plain.size() == name.size() || plain.substr(name.size()) == "s");
}

// A number whose decimal mark is in doubt counts, so that reading it raises the question.
bool looks_numeric(std::string cell) {
  std::replace(cell.begin(), cell.end(), ',', '.');
  return parse_number(cell).has_value();
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return c == ' ' || c == '.' || c == '-'; }, '_');
  return plain;
}

bool begins_with_word(std::string_view label, std::initializer_list<std::string_view> words) {
  const std::string plain = plain_name(label);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    if (!plain.starts_with(word)) return false;
    const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
    return label.size() == word.size() || !is_small(plain[word.size()]) ||
           (!is_small(label[word.size()]) && is_small(label[word.size() - 1]));
  });
}

const Column* first_column(const Table& table, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names)
    for (const Column& column : table.columns)
      if (is_called(plain_name(column.name), name)) return &column;
  return nullptr;
}

const Column* word_column(const Table& table) {
  for (const std::string_view name : kWordNames)
    if (const Column* column = first_column(table, {name});
        column != nullptr &&
        (name != "item" || row_numbers_in(table, *column, nullptr) != RowNumbers::kYes))
      return column;
  return first_column(table, kWordNames);
}

bool names_word_column(std::string_view name) {
  const std::string plain = plain_name(name);
  return std::any_of(kWordNames.begin(), kWordNames.end(),
                     [&](std::string_view known) { return is_called(plain, known); });
}

const Column& require_word_column(const Table& table, const std::string& given,
                                  std::string_view key) {
  if (!given.empty()) return table.require(given);
  if (const Column* named = word_column(table)) return *named;
  reject_without_words(table, key);
}

void reject_without_words(const Table& table, std::string_view key) {
  reject({table.name, table.header_line},
         "no column is called 'word'; rename one, or name it with {}. The columns are {}", key,
         listed(table.column_names(), "and", 20));
}

const Column* set_column(const Table& table) {
  return first_column(table, {"set", "category", "categorie", "group"});
}

std::string placeholder_name(size_t index) { return fmt::format("column_{}", index + 1); }

bool is_unnamed(const Table& table, const Column& column) {
  // pandas calls such a column "Unnamed: 0", and keeps the name when it saves the table again.
  return column.name.empty() || column.name.starts_with("Unnamed: ") ||
         column.name == placeholder_name(&column - table.columns.data());
}

std::string row_name(const Table& table, size_t row) {
  return row < table.lines.size() ? fmt::format("line {}", table.lines[row])
                                  : fmt::format("row {}", row + 1);
}

void reject_row_of_sums(std::string_view last_name, const SourcePosition& where) {
  if (last_name == "Total" || last_name == "Sum")
    reject(where,
           "the last row, '{}', looks like the sum of the others; remove it, or move it up if it "
           "is a word",
           last_name);
}

bool means_no_number(std::string_view cell) {
  constexpr std::array<std::string_view, 11> kMarks = {
      "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "-nan", "null", "none", ".", "-"};
  return std::find(kMarks.begin(), kMarks.end(), lower_case(cell)) != kMarks.end();
}

double number_or_missing(const Table& table, const Column& column, size_t row) {
  if (column.type == ColumnType::kText && means_no_number(column.text(row))) return kMissing;
  return table.number(column, row);
}

std::optional<double> truth_value(std::string_view cell) {
  const std::string lowered = lower_case(cell);
  if (lowered != "true" && lowered != "false") return {};
  return lowered == "true" ? 1 : 0;
}

bool holds_numbers(const Column& column) {
  const size_t numbers = std::count_if(column.levels.begin(), column.levels.end(), looks_numeric);
  const size_t gaps = std::count_if(column.levels.begin(), column.levels.end(), means_no_number);
  return column.type != ColumnType::kText ||
         (numbers > 0 && 2 * numbers + gaps >= column.levels.size());
}

bool has_a_number(const Column& column) {
  return column.type != ColumnType::kText ||
         std::any_of(column.levels.begin(), column.levels.end(), looks_numeric);
}

}  // namespace deltalab
