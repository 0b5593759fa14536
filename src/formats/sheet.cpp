#include "formats/sheet.h"

#include <algorithm>

#include "base/text.h"
#include "formats/unicode.h"

namespace deltalab {
namespace {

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

// Our CSV writer adds one apostrophe to text that a spreadsheet would run.
void remove_guard(std::string& cell) {
  const size_t first = cell.find_first_not_of('\'');
  if (first > 0 && first != std::string::npos &&
      std::string_view("=+-@\t\r").find(cell[first]) != std::string::npos)
    cell.erase(0, 1);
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
    remove_guard(cell);
  }
  if (row.filled() == 0) return;
  cells += row.cells.size();
  check_table_size({file, row.line}, row.cells.size(), cells);
  rows.push_back(std::move(row));
}

void check_table_size(const SourcePosition& where, size_t columns, size_t cells) {
  if (columns > kMostColumns || cells > kMostCells)
    reject(where, "the table is too large: the limits are {} and {}; keep only the part you need",
           counted(kMostColumns, "column"), counted(kMostCells, "cell"));
}

}  // namespace deltalab
