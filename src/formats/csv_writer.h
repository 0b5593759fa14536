// UTF-8 CSV with LF line ends and empty cells for missing values.
#pragma once

#include <string>

#include "core/table.h"

namespace deltalab {

struct CsvText {
  std::string bytes;
  // A text cell that a spreadsheet would have run, and that got a leading apostrophe; or empty.
  std::string guarded_example;
};

// With `verbatim`, no cell gets the apostrophe.
CsvText csv_header(const Table& table, bool verbatim = false);
CsvText csv_rows(const Table& table, bool verbatim = false);
// The header and the rows.
CsvText csv_file(const Table& table, bool verbatim = false);

// Whether a spreadsheet would run the text, were its leading apostrophes gone. The writer adds one
// apostrophe to such text, and the reader takes one off.
bool starts_like_formula(std::string_view text);

// What to tell the user, once, if there is a guarded_example.
std::string guarded_note(const std::string& example);

}  // namespace deltalab
