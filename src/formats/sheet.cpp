#include "formats/sheet.h"

#include <algorithm>

#include "core/memory.h"
#include "core/text.h"
#include "formats/csv_writer.h"
#include "formats/unicode.h"

namespace deltalab {
namespace {

constexpr size_t kMostRows = 5'000'000;

// No-break, narrow and ideographic spaces look like plain ones, and come with pasted text.
void use_plain_spaces(std::string& cell) {
  for (const std::string_view space : {"\u00A0", "\u202F", "\u3000"}) {
    if (cell.find(space) == std::string::npos) continue;
    std::string plain;
    for (std::string_view rest = cell; !rest.empty();) {
      const bool is_space = rest.starts_with(space);
      plain += is_space ? ' ' : rest[0];
      rest.remove_prefix(is_space ? space.size() : 1);
    }
    cell = std::move(plain);
  }
}

}  // namespace

void tidy_cell(std::string& cell) {
  constexpr std::string_view kBlanks = " \t\r\n";
  use_plain_spaces(cell);
  cell.erase(0, cell.find_first_not_of(kBlanks));
  cell.erase(cell.find_last_not_of(kBlanks) + 1);
  cell = composed(std::move(cell));
}

size_t SheetRow::filled() const {
  return cells.size() - std::count(cells.begin(), cells.end(), "");
}

void Sheet::add(const std::string& file, SheetRow row) {
  for (std::string& cell : row.cells) {
    tidy_cell(cell);
    if (cell.starts_with('\'') && starts_like_formula(cell)) cell.erase(0, 1);
  }
  if (row.filled() == 0) return;
  cells += row.cells.size();
  if (rows.size() == kMostRows)
    reject({file, row.line}, "a table may have at most {}", counted(kMostRows, "row"));
  check_table_size({file, row.line}, row.cells.size(), cells);
  // Asking costs a system call, so it is done once in so many cells.
  constexpr size_t kCellsAtOnce = 65536;
  if (cells % kCellsAtOnce < row.cells.size())
    require_table_fits({file, row.line}, rows.size(), cells);
  rows.push_back(std::move(row));
}

void require_table_fits(const SourcePosition& where, size_t rows, size_t cells) {
  constexpr double kBytesARow = 100;
  constexpr double kBytesACell = 100;  // as text in a sheet, and again in a table
  require_memory(kBytesARow * rows + kBytesACell * cells, where, "the table");
}

void check_table_size(const SourcePosition& where, size_t columns, size_t cells) {
  if (columns > kMostColumns || cells > kMostCells)
    reject(where, "the table is too large: the limits are {} and {}; keep only the part you need",
           counted(kMostColumns, "column"), counted(kMostCells, "cell"));
}

}  // namespace deltalab
