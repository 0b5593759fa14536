#include "formats/row_parser.h"

#include <algorithm>

namespace deltalab {
namespace {

// A line may end in LF, CR or both.
int line_ends_in(std::string_view text) {
  int count = 0;
  for (size_t at = 0; at < text.size(); ++at)
    count += text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r'));
  return count;
}

}  // namespace

std::string_view RowParser::take(size_t size) {
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::string_view RowParser::take_blanks() {
  return take(std::find_if(rest_.begin(), rest_.end(), [&](char c) { return !is_blank(c); }) -
              rest_.begin());
}

std::string RowParser::take_plain_cell() {
  std::string_view cell =
      take(std::find_if(rest_.begin(), rest_.end(), [&](char c) { return ends_cell(c); }) -
           rest_.begin());
  while (!cell.empty() && is_blank(cell.back())) cell.remove_suffix(1);
  broken_ = !allows_strays() && cell.find('"') != std::string_view::npos;
  return std::string(cell);
}

std::string RowParser::take_quoted_cell() {
  take(1);
  std::string cell;
  while (!broken_) {
    const std::string_view inside = take(rest_.find('"'));
    line_ += line_ends_in(inside);
    cell += inside;
    if (take(1).empty()) break;
    if (rest_.starts_with('"')) {
      cell += take(1);
      continue;
    }
    const std::string_view blanks = take_blanks();
    if (rest_.empty() || ends_cell(rest_[0])) return cell;
    broken_ = !allows_strays();
    cell.append("\"").append(blanks);
  }
  broken_ = true;
  return cell;
}

SheetRow RowParser::next() {
  SheetRow row{.line = row_line_ = line_};
  take_blanks();
  bool has_more = !rest_.empty() && rest_[0] != '\n' && rest_[0] != '\r';
  while (has_more) {
    take_blanks();
    std::string cell = rest_.starts_with('"') ? take_quoted_cell() : take_plain_cell();
    if (broken_) return row;
    // One past the limit is enough for Sheet::add to refuse the row.
    if ((!cell.empty() || delimiter_ != ' ') && row.cells.size() <= kMostColumns)
      row.cells.push_back(std::move(cell));
    has_more = rest_.starts_with(delimiter_);
    if (has_more) take(1);
  }
  take(rest_.starts_with("\r\n") ? 2 : 1);
  ++line_;
  return row;
}

}  // namespace deltalab
