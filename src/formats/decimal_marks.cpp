#include "formats/decimal_marks.h"

#include "core/text.h"

namespace deltalab {
namespace {

// `digits` without its grouping marks, if they stand as in 12,345,678.
std::optional<std::string> ungrouped(std::string_view digits, char grouping) {
  const std::vector<std::string> groups = split(digits, grouping);
  if (groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0') return {};
  std::string joined = groups[0];
  for (size_t i = 1; i < groups.size(); ++i) {
    if (groups[i].size() != 3) return {};
    joined += groups[i];
  }
  return joined;
}

// What the cells of a column, or of a whole file, say about the decimal mark.
struct Evidence {
  bool point = false;
  bool comma = false;
  // The mark if all agree, else 0.
  char mark() const {
    if (point == comma) return 0;
    return point ? '.' : ',';
  }
};

struct Survey {
  Evidence evidence;
  bool numeric = false;        // most cells are numbers
  bool has_hundreds = false;   // such as 987, beside which 1.234 may well be a thousand
  std::string doubtful_point;  // a cell such as 1.234
};

Survey survey(const Column& column) {
  Survey found;
  size_t numbers = 0;
  for (const std::string& cell : column.levels) {
    const std::optional<std::string> with_point = plain_number(cell, '.');
    const std::optional<std::string> with_comma = plain_number(cell, ',');
    numbers += with_point || with_comma;
    found.evidence.point |= with_point && !with_comma;
    found.evidence.comma |= with_comma && !with_point;
    if (!with_point || !with_comma) continue;
    found.has_hundreds |= cell.size() == 3;
    if (cell.find('.') != std::string::npos) found.doubtful_point = cell;
  }
  found.numeric = 2 * numbers > column.levels.size();
  return found;
}

// `mark` is 0 if unknown. Unless `strict`, a cell that can be read in only one way is read so.
void rewrite(std::string& cell, char mark, bool strict) {
  const std::optional<std::string> with_point = plain_number(cell, '.');
  const std::optional<std::string> with_comma = plain_number(cell, ',');
  if (with_point && (mark == '.' || with_point == with_comma || (!strict && !with_comma)))
    cell = *with_point;
  else if (with_comma && (mark == ',' || (!strict && !with_point)))
    cell = *with_comma;
}

[[noreturn]] void reject_doubtful(const Table& table, const Column& column, const std::string& cell,
                                  const TableOptions& options) {
  size_t row = 0;
  while (column.text(row) != cell) ++row;
  reject(table.position(row),
         "the point in '{}' in column '{}' may be a decimal mark or may mark "
         "thousands; set {}.decimal to \".\" or \",\"",
         cell, column.name, options.section);
}

}  // namespace

std::optional<std::string> plain_number(std::string_view cell, char mark) {
  constexpr size_t kLongestCell = 100;
  if (cell.size() > kLongestCell) return {};
  std::string number;
  for (const std::string_view minus : {"-", "\u2212"}) {
    if (!number.empty() || !cell.starts_with(minus)) continue;
    number = "-";
    cell.remove_prefix(minus.size());
  }
  const std::string_view whole = cell.substr(0, cell.find(mark));
  if (const size_t grouping = whole.find_first_of(",. "); grouping == std::string::npos) {
    number += whole;
  } else {
    const std::optional<std::string> digits = ungrouped(whole, whole[grouping]);
    if (!digits || digits->find_first_not_of("0123456789") != std::string::npos) return {};
    number += *digits;
  }
  if (whole.size() < cell.size()) number.append(".").append(cell.substr(whole.size() + 1));
  if (!parse_number(number)) return {};
  return number;
}

void use_decimal_points(Table& table, char delimiter, const TableOptions& options) {
  std::vector<Survey> surveys;
  Evidence in_file;
  for (const Column& column : table.columns) {
    const Survey& found = surveys.emplace_back(survey(column));
    in_file.point |= found.numeric && found.evidence.point;
    in_file.comma |= found.numeric && found.evidence.comma;
  }
  const bool given = !options.decimal.empty();
  for (size_t index = 0; index < surveys.size(); ++index) {
    const Survey& found = surveys[index];
    if (!found.numeric) continue;
    Column& column = table.columns[index];
    char mark = given ? options.decimal[0] : found.evidence.mark();
    const bool may_group =
        found.evidence.comma ||
        (!in_file.point && (in_file.comma || (delimiter == ';' && found.has_hundreds)));
    if (mark == 0 && may_group && !found.doubtful_point.empty())
      reject_doubtful(table, column, found.doubtful_point, options);
    if (mark == 0) mark = in_file.mark();
    for (std::string& cell : column.levels) rewrite(cell, mark, given);
  }
}

}  // namespace deltalab
