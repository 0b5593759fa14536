#include "core/row_numbers.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/headings.h"
#include "core/text.h"

namespace deltalab {
namespace {

// Of a column of distinct whole numbers.
struct NumberSequence {
  bool rises = false;
  bool has_no_gaps = false;
  bool starts_low = false;  // its least is 0 or 1
};

std::optional<NumberSequence> sequence_in(const Column& column) {
  std::vector<double> numbers;
  for (size_t row = 0; row < column.values.size(); ++row) {
    const double number = column.type == ColumnType::kText
                              ? parse_number(column.text(row)).value_or(kMissing)
                              : column.values[row];
    if (number != std::floor(number) || number < 0) return {};
    if (row > 0 && number == numbers.back()) return {};  // most features end here
    numbers.push_back(number);
  }
  if (numbers.empty()) return {};
  const bool rises = std::is_sorted(numbers.begin(), numbers.end());
  std::sort(numbers.begin(), numbers.end());
  if (std::adjacent_find(numbers.begin(), numbers.end()) != numbers.end()) return {};
  return NumberSequence{rises, numbers.back() - numbers[0] + 1 == numbers.size(), numbers[0] <= 1};
}

bool has_programs_heading(const Table& table, const Column& column) {
  const std::string& name = column.name;
  if (name.starts_with("Unnamed: ") || name.starts_with("...") ||
      (table.header_line > 0 && is_unnamed(table, column)))
    return true;
  if (!is_one_of(name, {"X", "X.1", "X.2", "X1", "index", "level_0"})) return false;
  // X may be the first of several coordinates.
  if (name[0] == 'X' && table.find(name == "X1" ? "X2" : "Y") != nullptr) return false;
  // A table that is read and saved again gets a second such column before the first.
  return &column == table.columns.data() || has_programs_heading(table, *(&column - 1));
}

// Whether the column stands before the labels, where no other quantity does.
bool leads(const Table& table, const Column& column, const Column* labels) {
  if (labels == nullptr || &column > labels) return false;
  return std::all_of(table.columns.data(), labels, [&](const Column& other) {
    return &other == &column || !holds_numbers(other) || is_numbering_heading(other.name) ||
           has_programs_heading(table, other);
  });
}

std::string heading_of(const Table& table, const Column& column) {
  return is_unnamed(table, column) && !column.name.starts_with("Unnamed")
             ? "a column of numbers without a heading"
             : fmt::format("the column '{}'", column.name);
}

}  // namespace

bool is_numbering_heading(std::string_view name) {
  std::string bare = plain_name(name);
  std::erase(bare, '_');
  if (is_one_of(bare, {"row", "item", "trial", "case", "serial", "rowname", "rownames"}))
    return true;
  for (const std::string_view stem : {"", "row", "item", "trial", "word", "concept", "stimulus",
                                      "stim", "line", "case", "serial", "s"})
    if (bare.starts_with(stem) &&
        is_one_of(std::string_view(bare).substr(stem.size()),
                  {"id", "no", "nr", "#", "index", "idx", stem.empty() ? "№" : "number",
                   stem.empty() ? "n°" : "num"}))
      return true;
  return false;
}

bool is_saved_row_index(const Table& table, const Column& column) {
  return sequence_in(column) && has_programs_heading(table, column);
}

RowNumbers row_numbers_in(const Table& table, const Column& column, const Column* labels,
                          size_t sure_rows) {
  constexpr size_t kFewestToCount = 4;  // rows; fewer count up by chance
  const std::optional<NumberSequence> sequence = sequence_in(column);
  if (!sequence) return RowNumbers::kNo;
  const auto [rises, has_no_gaps, starts_low] = *sequence;
  const size_t rows = table.rows();
  const bool counts_all = has_no_gaps && starts_low;
  const bool is_likely = leads(table, column, labels) || is_numbering_heading(column.name);
  if (has_programs_heading(table, column) ||
      (is_numbering_heading(column.name) && rows >= sure_rows) ||
      (is_likely && (counts_all || (rises && rows > 2))) ||
      (rises && has_no_gaps && rows >= sure_rows))
    return RowNumbers::kYes;
  if (!rises || !counts_all || rows < kFewestToCount) return RowNumbers::kNo;
  const bool is_moved_index = column.name == "X" && table.find("Y") == nullptr;
  return &column == table.columns.data() || is_moved_index ? RowNumbers::kYes
                                                           : RowNumbers::kPerhaps;
}

void note_row_numbers(const Table& table, const Column& column, std::string_view remedy,
                      Inputs& inputs) {
  inputs.note({table.name}, "left out {}, which seems to hold row numbers{}{}",
              heading_of(table, column), remedy.empty() ? "" : "; ", remedy);
}

void warn_of_possible_row_numbers(const Table& table, const Column& column, std::string_view remedy,
                                  Inputs& inputs) {
  inputs.warn({table.name},
              "took the column '{}' for a feature, though it counts up as row "
              "numbers do; {}",
              column.name, remedy);
}

}  // namespace deltalab
