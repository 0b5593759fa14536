#pragma once

#include <deque>
#include <span>
#include <string_view>

#include "core/table.h"

namespace deltalab::naming {

// Builds trials.csv column by column. Phases may fill different columns; the rest stay empty.
class TrialColumns {
 public:
  explicit TrialColumns(size_t expected_rows = 0) : expected_rows_(expected_rows) {}

  // The column, added if new and filled up to the finished rows. The reference stays valid.
  Column& column(std::string_view name, ColumnType type);
  std::vector<double>& integers(std::string_view name) {
    return column(name, ColumnType::kInteger).values;
  }
  Column& text(std::string_view name) { return column(name, ColumnType::kText); }

  void finish_rows(size_t added) { rows_ += added; }
  Table take_table();

 private:
  std::deque<Column> columns_;
  size_t rows_ = 0;
  size_t expected_rows_;
};

// Appends `count` cells for the caller to fill, which is faster than pushing each.
inline std::span<double> add_cells(std::vector<double>& column, size_t count) {
  column.resize(column.size() + count);
  return std::span(column).last(count);
}

// The cell that stands for `text` in a column with few levels.
double level_code(Column& column, std::string_view text);

}  // namespace deltalab::naming
