#include "formats/delimited_text.h"

#include <algorithm>
#include <map>
#include <optional>

#include "core/text.h"
#include "formats/row_parser.h"

namespace deltalab {
namespace {

// How many of the first rows `delimiter` cuts into the same number of cells; 0 if it is no
// delimiter here. Spaces also stand inside words, so they count only in rows that end in a number.
size_t support_for(char delimiter, std::string_view text) {
  constexpr size_t kRowsTried = 100;
  std::map<size_t, size_t> rows_of_width;
  size_t rows = 0;
  size_t cut = 0;
  bool cuts_first = false;
  for (RowParser parser(text, delimiter); !parser.at_end() && rows < kRowsTried;) {
    const std::vector<std::string> cells = parser.next().cells;
    if (cells.empty() || cells[0].starts_with("# ")) continue;
    ++rows;
    if (cells.size() < 2) continue;
    if (delimiter == ' ' && (cells.size() < 3 || !parse_number(cells.back()))) continue;
    cuts_first = cuts_first || (rows == 1 && delimiter != ' ');
    ++cut;
    ++rows_of_width[cells.size()];
  }
  if (!cuts_first && 2 * cut < rows) return 0;
  size_t most = 0;
  for (const auto& [width, count] : rows_of_width) most = std::max(most, count);
  return most;
}

char choose_delimiter(std::string_view text, const std::string& given) {
  if (given == "tab") return '\t';
  if (given == "space") return ' ';
  if (!given.empty()) return given[0];
  if (text.starts_with("sep=") && text.size() > 4) return text[4];
  char best = ',';
  size_t most = 0;
  // Ties go to the earlier, since commas are the likeliest to stand inside cells.
  for (const char candidate : {'\t', ';', ','}) {
    if (const size_t support = support_for(candidate, text); support > most) {
      best = candidate;
      most = support;
    }
  }
  return most == 0 && support_for(' ', text) > 0 ? ' ' : best;
}

bool has_proper_quotes(std::string_view text, const TableOptions& options) {
  RowParser parser(text, choose_delimiter(text, options.delimiter), RowParser::StrayQuotes::kNever);
  while (!parser.at_end()) parser.next();
  return !parser.broken();
}

// R's write.table puts a backslash before a quotation mark inside a cell, where CSV doubles it.
// Returns the text as CSV, if that alone makes its quotes pair up.
std::optional<std::string> without_backslash_quotes(std::string_view text,
                                                    const TableOptions& options) {
  constexpr std::string_view kEscaped = "\\\"";
  if (text.find(kEscaped) == std::string::npos || has_proper_quotes(text, options)) return {};
  std::string doubled(text);
  for (size_t at = 0; (at = doubled.find(kEscaped, at)) != std::string::npos;) doubled[at] = '"';
  if (!has_proper_quotes(doubled, options)) return {};
  return doubled;
}

}  // namespace

Sheet read_delimited(const std::string& name, std::string_view text, const TableOptions& options) {
  const std::optional<std::string> doubled = without_backslash_quotes(text, options);
  if (doubled) text = *doubled;
  Sheet sheet{.delimiter = choose_delimiter(text, options.delimiter)};
  RowParser parser(text, sheet.delimiter);
  if (text.starts_with("sep=")) parser.next();  // Excel's way to name the delimiter
  while (!parser.at_end()) {
    SheetRow row = parser.next();
    if (parser.broken())
      reject({name, row.line},
             "a cell opens with a quotation mark but does not end with one; close it, or put the "
             "whole cell in quotes and double those inside it");
    sheet.add(name, std::move(row));
  }
  return sheet;
}

}  // namespace deltalab
