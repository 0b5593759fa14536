#include "formats/missing_marks.h"

#include <algorithm>
#include <array>

#include "core/headings.h"
#include "core/inputs.h"

namespace deltalab {
namespace {

bool is_spreadsheet_error(std::string_view cell) {
  constexpr std::array<std::string_view, 8> kErrors = {"#REF!", "#DIV/0!", "#VALUE!", "#NAME?",
                                                       "#NUM!", "#NULL!",  "#SPILL!", "#CALC!"};
  return cell.starts_with('#') && std::find(kErrors.begin(), kErrors.end(), cell) != kErrors.end();
}

// A first column without a heading is where R and pandas put the names of rows.
bool holds_names(const Table& table, const Column& column) {
  return names_word_column(column.name) || plain_name(column.name) == "feature" ||
         (&column == table.columns.data() && is_unnamed(table, column) && !holds_numbers(column));
}

bool has_marks(const Table& table, const Column& column) {
  const auto has = [&](bool (*is_mark)(std::string_view)) {
    return std::any_of(column.levels.begin(), column.levels.end(), is_mark);
  };
  return has(is_spreadsheet_error) || (has(means_missing) && !holds_names(table, column));
}

}  // namespace

bool means_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 6> kMarks = {"NA", "N/A", "n/a", "#N/A", "NaN", "<NA>"};
  return std::find(kMarks.begin(), kMarks.end(), cell) != kMarks.end();
}

bool has_missing_marks(const Table& table) {
  return std::any_of(table.columns.begin(), table.columns.end(),
                     [&](const Column& column) { return has_marks(table, column); });
}

void clear_missing_marks(Table& table, std::vector<std::string>& notes) {
  Incidents errors;
  for (Column& column : table.columns) {
    if (!has_marks(table, column)) continue;
    const bool keeps_marks = holds_names(table, column);
    Column cleared{.name = column.name, .type = ColumnType::kText};
    for (size_t row = 0; row < table.rows(); ++row) {
      const std::string cell = column.text(row);
      const bool is_error = is_spreadsheet_error(cell);
      if (is_error)
        errors.add(fmt::format("{} in column '{}' ({})", cell, column.name, row_name(table, row)));
      cleared.add_text(is_error || (!keeps_marks && means_missing(cell)) ? "" : cell);
    }
    column = std::move(cleared);
  }
  if (!errors.empty())
    notes.push_back(errors.message(table.name, "took", "spreadsheet error", "for missing"));
}

}  // namespace deltalab
