// Cuts delimited text into rows of cells. It is our own because the one library that reads stray
// quotes in this way is under the LGPL, which would bind everyone who passes the program on.
#pragma once

#include <string>
#include <string_view>

#include "formats/sheet.h"

namespace deltalab {

// Blanks around a cell are dropped. A cell in quotes may hold anything, with its own quotes
// doubled.
class RowParser {
 public:
  // A stray quote, as in 12" ruler, is never allowed after a row's first line: a quote that was not
  // closed would swallow rows in silence.
  enum class StrayQuotes { kOnFirstLine, kNever };

  RowParser(std::string_view text, char delimiter, StrayQuotes strays = StrayQuotes::kOnFirstLine)
      : rest_(text), delimiter_(delimiter), strays_(strays) {}

  bool at_end() const { return rest_.empty() || broken_; }
  // Whether the last row left a quote open, or had a stray one where none is allowed.
  bool broken() const { return broken_; }

  // A blank line has no cells.
  SheetRow next();

 private:
  bool is_blank(char c) const { return (c == ' ' || c == '\t') && c != delimiter_; }
  bool ends_cell(char c) const { return c == delimiter_ || c == '\n' || c == '\r'; }
  bool allows_strays() const { return strays_ == StrayQuotes::kOnFirstLine && line_ == row_line_; }
  std::string_view take(size_t size);
  std::string_view take_blanks();
  std::string take_plain_cell();
  std::string take_quoted_cell();

  std::string_view rest_;
  char delimiter_;
  StrayQuotes strays_;
  int line_ = 1;      // on which rest_ begins
  int row_line_ = 1;  // on which the row in hand began
  bool broken_ = false;
};

}  // namespace deltalab
