// A file's cells, before it is known which row is the header. Text files and workbooks meet here.
#pragma once

#include <string>
#include <vector>

#include "core/errors.h"

namespace deltalab {

constexpr size_t kMostCells = 20'000'000;
constexpr size_t kMostColumns = 200'000;

struct SheetRow {
  int line = 0;
  std::vector<std::string> cells;
  size_t filled() const;
};

struct Sheet {
  std::string name;            // in a workbook
  char delimiter = 0;          // in a text file
  std::vector<SheetRow> rows;  // none is empty
  size_t cells = 0;

  // Tidies the cells, and keeps the row unless all are empty.
  void add(const std::string& file, SheetRow row);
};

// Trims the text, and gives its spaces and accented letters their plain forms.
void tidy_cell(std::string& cell);

// An InputError if there is not the memory to read a table of this size.
void require_table_fits(const SourcePosition& where, size_t rows, size_t cells);
// An InputError if a table of this size is past the limits.
void check_table_size(const SourcePosition& where, size_t columns, size_t cells);

}  // namespace deltalab
