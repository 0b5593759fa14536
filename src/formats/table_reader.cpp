#include "formats/table_reader.h"

#include <algorithm>
#include <set>
#include <span>

#include "core/headings.h"
#include "core/text.h"
#include "formats/decimal_marks.h"
#include "formats/delimited_text.h"
#include "formats/eprime_log.h"
#include "formats/gzip.h"
#include "formats/header_row.h"
#include "formats/json_rows.h"
#include "formats/missing_marks.h"
#include "formats/unicode.h"
#include "formats/workbook.h"

namespace deltalab {
namespace {

// Beside a table, a workbook often has a sheet of notes. A table names its words, or at least has
// several columns.
int table_likeness(const Sheet& sheet) {
  const SheetRow& header = sheet.rows[first_table_row(sheet)];
  return names_words(header) ? 2 : static_cast<int>(header.filled() > 1);
}

Sheet choose_sheet(const std::string& name, std::vector<Sheet> sheets, const TableOptions& options,
                   std::vector<std::string>& notes) {
  if (sheets.size() < 2) return sheets.empty() ? Sheet() : std::move(sheets[0]);
  int best = 0;
  for (const Sheet& sheet : sheets) best = std::max(best, table_likeness(sheet));
  std::erase_if(sheets, [&](const Sheet& sheet) { return table_likeness(sheet) < best; });
  const std::vector<std::string> names =
      mapped(sheets, [&](const Sheet& sheet) { return fmt::format("'{}'", sheet.name); });
  if (sheets.size() > 1)
    reject({name}, "the table could be on the sheet {}; choose one with {}.sheet",
           listed(names, "or"), options.section);
  notes.push_back(
      located({name}, fmt::format("read the sheet {} and no other; {}.sheet chooses another",
                                  names[0], options.section)));
  return std::move(sheets[0]);
}

Sheet read_text_sheet(const std::string& name, std::string_view text, const TableOptions& options) {
  if (is_eprime_log(text)) return read_eprime_log(name, text);
  return is_json_rows(text) ? read_json_rows(name, text) : read_delimited(name, text, options);
}

size_t find_first_row(const std::string& name, const Sheet& sheet, const TableOptions& options,
                      std::vector<std::string>& notes) {
  if (options.header_line > 0) {
    for (size_t row = 0; row < sheet.rows.size(); ++row)
      if (sheet.rows[row].line == options.header_line) return row;
    reject({name, options.header_line},
           "{}.header_line points to this line, but no row starts here", options.section);
  }
  const size_t first = first_table_row(sheet);
  if (first > 0)
    notes.push_back(located({name, sheet.rows[first].line},
                            fmt::format("the table starts here; took {} above for a title "
                                        "({}.header_line overrides this)",
                                        counted(first, "row"), options.section)));
  return first;
}

// The number of cells up to the last that is filled.
size_t extent(const SheetRow& row) {
  size_t size = row.cells.size();
  while (size > 0 && row.cells[size - 1].empty()) --size;
  return size;
}

// In text, a row with more cells than the header has a delimiter inside a cell, which would shift
// what follows it. The exception is R's write.table, which gives the row names no heading.
void fit_header_to_rows(const std::string& name, SheetRow& header, std::span<const SheetRow> rows,
                        char delimiter, const TableOptions& options) {
  const size_t width = header.cells.size();
  const auto has_row_name = [&](const SheetRow& row) { return extent(row) == width + 1; };
  if ((delimiter == '\t' || delimiter == ' ') && rows.size() > 1 &&
      std::all_of(rows.begin(), rows.end(), has_row_name)) {
    std::set<std::string_view> row_names;
    for (const SheetRow& row : rows) row_names.insert(row.cells[0]);
    if (row_names.size() == rows.size()) header.cells.insert(header.cells.begin(), "");
  }
  for (const SheetRow& row : rows)
    if (extent(row) > header.cells.size())
      reject({name, row.line},
             "this row has {} but line {} has {}; put quotes around a cell that holds the "
             "delimiter, or set {}.delimiter or {}.header_line",
             counted(extent(row), "cell"), header.line, width, options.section, options.section);
}

// Takes the cells at `index` out of the rows.
Column take_column(std::string name, size_t index, std::span<SheetRow> rows) {
  Column column{.name = std::move(name), .type = ColumnType::kText};
  column.values.reserve(rows.size());
  for (SheetRow& row : rows) {
    const std::string cell = index < row.cells.size() ? std::move(row.cells[index]) : "";
    column.add_text(cell);
  }
  return column;
}

// Columns with neither a heading nor cells are left out.
Table make_table(const std::string& name, const SheetRow& header, std::span<SheetRow> rows) {
  Table table{.name = name, .header_line = header.line};
  size_t width = extent(header);
  for (const SheetRow& row : rows) {
    width = std::max(width, extent(row));
    table.lines.push_back(row.line);
  }
  check_table_size({name}, width, width * rows.size());
  require_table_fits({name}, rows.size(), width * rows.size());
  std::set<std::string> names;
  for (size_t index = 0; index < width; ++index) {
    Column column =
        take_column(index < header.cells.size() ? header.cells[index] : "", index, rows);
    if (column.name.empty() &&
        std::all_of(column.levels.begin(), column.levels.end(), means_missing))
      continue;
    if (column.name.empty()) column.name = placeholder_name(table.columns.size());
    if (!names.insert(column.name).second)
      reject({name, header.line},
             "two columns are called '{}'; rename one, or add a header row if "
             "this is not one",
             column.name);
    table.columns.push_back(std::move(column));
  }
  return table;
}

}  // namespace

Table read_table(const std::string& name, std::string_view bytes, const TableOptions& options,
                 std::vector<std::string>* notes) {
  std::vector<std::string> unwanted;
  if (notes == nullptr) notes = &unwanted;
  if (lower_case(name).ends_with(".bz2") || lower_case(name).ends_with(".xz"))
    reject({name}, "of packed files only .gz can be read; unpack this one first");
  std::string unpacked;
  if (is_gzip(bytes)) bytes = unpacked = gunzip(name, bytes);
  Sheet sheet =
      is_zip_archive(bytes)
          ? choose_sheet(name, read_workbook(name, bytes, options.sheet), options, *notes)
          : read_text_sheet(
                name, decode_text(name, bytes, options.encoding, options.section + ".encoding"),
                options);
  if (sheet.rows.empty()) reject({name}, "the file holds no table: it is empty");

  const size_t first = find_first_row(name, sheet, options, *notes);
  const bool has_header = options.header_line > 0 || !is_headerless(sheet, first);
  const std::span<SheetRow> rows = std::span(sheet.rows).subspan(first + has_header);
  if (sheet.delimiter != 0)
    fit_header_to_rows(name, sheet.rows[first], rows, sheet.delimiter, options);
  Table table = make_table(name, has_header ? sheet.rows[first] : SheetRow(), rows);
  clear_missing_marks(table, *notes);
  use_decimal_points(table, sheet.delimiter, options);
  return table;
}

}  // namespace deltalab
