#include "formats/delimited_text.h"

#include <csv.h>

#include <algorithm>
#include <map>
#include <optional>

#include "core/text.h"

namespace deltalab {
namespace {

// Removes and returns the first line, with its line end.
std::string_view take_line(std::string_view& text) {
  const auto* const end =
      std::find_if(text.begin(), text.end(), [](char c) { return c == '\r' || c == '\n'; });
  size_t size = end - text.begin();
  size += text.substr(size).starts_with("\r\n") ? 2 : 1;
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(line.size());
  return line;
}

// Feeds libcsv a line at a time, so that each row knows where it starts.
class RowParser {
 public:
  RowParser(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, delimiter);
    csv_set_blk_size(&parser_, size_t{1} << 20U);
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  bool at_end() const { return rest_.empty() || broken_; }
  // Whether the last row opened a quote that it did not close properly.
  bool broken() const { return broken_; }

  SheetRow next() {
    row_ = {.line = line_ + 1};
    // A row's first line may hold a stray quote, as in 12" ruler. Its further lines may not, or a
    // quote that was never closed would swallow rows in silence.
    csv_set_opts(&parser_, 0);
    do {
      const std::string_view line = take_line(rest_);
      ++line_;
      broken_ = csv_parse(&parser_, line.data(), line.size(), on_cell, nullptr, this) < line.size();
      csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    } while (parser_.quoted != 0 && !at_end());
    if (rest_.empty() && !broken_) broken_ = csv_fini(&parser_, on_cell, nullptr, this) != 0;
    return std::move(row_);
  }

 private:
  static void on_cell(void* text, size_t size, void* context) {
    auto& self = *static_cast<RowParser*>(context);
    if (size == 0 && self.delimiter_ == ' ') return;
    // One past the limit is enough for Sheet::add to refuse the row.
    if (self.row_.cells.size() <= kMostColumns)
      self.row_.cells.emplace_back(std::string_view(static_cast<const char*>(text), size));
  }

  csv_parser parser_{};
  std::string_view rest_;
  char delimiter_;
  SheetRow row_;
  int line_ = 0;
  bool broken_ = false;
};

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
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, choose_delimiter(text, options.delimiter));
  csv_set_blk_size(&parser, size_t{1} << 20U);
  const bool is_proper =
      csv_parse(&parser, text.data(), text.size(), nullptr, nullptr, nullptr) == text.size() &&
      csv_fini(&parser, nullptr, nullptr, nullptr) == 0;
  csv_free(&parser);
  return is_proper;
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
