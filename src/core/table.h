#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.h"
#include "core/statistics.h"

namespace deltalab {

enum class ColumnType { kInteger, kReal, kText };

// A quantity, as a reader is to understand it.
struct Measure {
  std::string name;                 // of its column: "slope"
  std::string title;                // of a chart of it
  std::string axis;                 // "Slope (steps a trial)"
  std::string unit;                 // "step": a noun whose plural takes an s
  std::string meaning;              // a chart's caption
  std::optional<double> no_effect;  // the value that a chart marks with a line
};

enum class ColumnRole {
  kValue,
  kSd,  // these three are parts of an estimate
  kLower,
  kUpper,
  kSweptKey,
  kVerdict,  // "holds", "fails" or something else
};

// What a column stands for, so that nothing has to be guessed from its name.
struct ColumnMeaning {
  ColumnRole role = ColumnRole::kValue;
  std::string estimate;                    // the column that it is a part of, if any
  std::shared_ptr<const Measure> measure;  // may be null
};

// Every cell is a double, and kMissing is an empty one. In a text column it is an index into
// `levels`, so that a million trials cost no strings. Levels may repeat or go unused.
struct Column {
  std::string name;
  ColumnType type = ColumnType::kReal;
  std::vector<double> values;
  std::vector<std::string> levels;
  // Reals are written with this many decimals, which is fast; else with 7 significant digits.
  std::optional<int> decimals;
  ColumnMeaning meaning;

  Column without_cells() const { return {name, type, {}, {}, decimals, meaning}; }

  bool missing(size_t row) const;
  // The cell as a person would write it; empty if missing.
  std::string text(size_t row) const;
  // Empty text is a missing cell.
  void add_text(std::string_view text);
};

class RowWriter;

// Columns of equal length. A table read from a user's file has text columns, and knows its lines.
struct Table {
  std::string name;  // "trials" becomes trials.csv; for a table that was read, the file's name
  std::vector<Column> columns;
  std::vector<int> lines;  // of each row; empty unless read from a file
  int header_line = 0;

  size_t rows() const { return columns.empty() ? 0 : columns[0].values.size(); }
  std::vector<std::string> column_names() const;
  // An exact match, else one in another letter case, else null.
  const Column* find(std::string_view column) const;
  // As find, but a missing column is an InputError that lists those there are.
  const Column& require(std::string_view column) const;
  // The SD or an end of the interval of a column's estimates; null if it has none.
  const Column* part_of(const Column& column, ColumnRole role) const;
  // Renames the column and its parts.
  void rename(const std::string& column, const std::string& new_name);

  SourcePosition position(size_t row) const;
  // The cell as a number, kMissing if empty. Text that is no number is an InputError.
  double number(const Column& column, size_t row) const;

  // For small tables; large ones fill Column::values directly.
  RowWriter add_row();
  Table select_rows(std::span<const size_t> kept) const;
  // The rows that have a value in `column`; none if there is no such column.
  Table rows_with(std::string_view column) const;
  // Adds the rows of `later`, matching columns by name. What either lacks is missing.
  void append(const Table& later);
};

// Fills the last row of a table, adding columns as they are first named. Users name some, so
// to write a cell twice, or two kinds of thing in one column, is an InputError.
class RowWriter {
 public:
  RowWriter(Table& table, size_t row) : table_(&table), row_(row) {}
  RowWriter& integer(std::string_view column, double value);
  RowWriter& real(std::string_view column, double value);
  RowWriter& text(std::string_view column, std::string_view value,
                  ColumnRole role = ColumnRole::kValue);
  // The columns of estimate_columns(name).
  RowWriter& estimate(std::string_view name, const Estimate& value);
  RowWriter& estimate(const Measure& measure, const Estimate& value);
  // The same without the SD.
  RowWriter& interval(std::string_view name, const Estimate& value);

 private:
  Column& free_cell(std::string_view name, ColumnType type, const ColumnMeaning& meaning = {});
  RowWriter& part(std::string_view name, ColumnRole role, double value);

  Table* table_;
  size_t row_;
};

// NAME, NAME_sd, NAME_lower and NAME_upper, in the order of ColumnRole.
std::array<std::string, 4> estimate_columns(const std::string& name);

[[noreturn]] void reject_collision(const Table& table, std::string_view column);

// Reads what RowWriter::estimate wrote. Columns that are absent give missing parts.
Estimate estimate_at(const Table& table, std::string_view name, size_t row);

// Null if there is none of that name.
const Table* find_table(std::span<const Table> tables, std::string_view name);

// Appends to the table of the same name, which is added if need be.
void append_table(std::vector<Table>& tables, const Table& later);

}  // namespace deltalab
