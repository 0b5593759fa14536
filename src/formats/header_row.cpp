#include "formats/header_row.h"

#include <algorithm>
#include <functional>

#include "core/headings.h"
#include "core/text.h"
#include "formats/decimal_marks.h"

namespace deltalab {
namespace {

constexpr size_t kMostTitleRows = 50;

// The second largest number of filled cells near the top, so that one odd row does not count.
size_t usual_width(const Sheet& sheet) {
  std::vector<size_t> widths;
  for (size_t row = 0; row < std::min(sheet.rows.size(), kMostTitleRows + 2); ++row)
    widths.push_back(sheet.rows[row].filled());
  std::sort(widths.begin(), widths.end(), std::greater<>());
  return widths[std::min<size_t>(1, widths.size() - 1)];
}

bool is_title(const SheetRow& row, const SheetRow& next, size_t width) {
  const size_t filled = row.filled();
  if (row.cells[0].starts_with('#') && (filled < width || filled == 1)) return true;
  if (names_words(row)) return false;
  if (names_words(next) && (next.filled() > filled || (filled == 1 && next.line > row.line + 1)))
    return true;
  // R leaves the first heading empty, over the names of the rows.
  const bool lacks_corner = row.cells[0].empty() && !next.cells[0].empty();
  return 2 * (filled + lacks_corner) <= width;
}

std::vector<double> numbers_in(const SheetRow& row) {
  std::vector<double> numbers;
  for (const std::string& cell : row.cells) {
    std::optional<std::string> plain = plain_number(cell, '.');
    if (!plain) plain = plain_number(cell, ',');
    if (plain) numbers.push_back(parse_number(*plain).value_or(0));
  }
  return numbers;
}

}  // namespace

bool names_words(const SheetRow& row) {
  return std::any_of(row.cells.begin(), row.cells.end(), names_word_column);
}

size_t first_table_row(const Sheet& sheet) {
  const size_t width = usual_width(sheet);
  size_t row = 0;
  while (row < kMostTitleRows && row + 1 < sheet.rows.size() &&
         is_title(sheet.rows[row], sheet.rows[row + 1], width))
    ++row;
  return row;
}

bool is_headerless(const Sheet& sheet, size_t first_row) {
  const SheetRow& row = sheet.rows[first_row];
  const std::vector<double> numbers = numbers_in(row);
  if (numbers.size() < 2 || numbers.size() + 1 < row.filled()) return false;
  if (first_row + 1 == sheet.rows.size() || numbers_in(sheet.rows[first_row + 1]).empty())
    return false;
  // Columns may be numbered, as pandas does with 0, 1, 2.
  const auto breaks_count = [](double a, double b) { return b != a + 1; };
  const bool counts =
      std::adjacent_find(numbers.begin(), numbers.end(), breaks_count) == numbers.end();
  if (counts && (numbers.size() > 2 || row.cells[0].empty())) return false;
  return !names_words(row);
}

}  // namespace deltalab
