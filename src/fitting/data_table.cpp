#include "fitting/data_table.h"

#include <set>

#include "core/text.h"
#include "fitting/data_files.h"

namespace deltalab::fitting {
namespace {

// Files that were joined as bytes keep their byte-order marks, and so the first cell its quotes.
std::string as_heading(std::string cell) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (!cell.starts_with(kByteOrderMark)) return cell;
  std::erase(cell.erase(0, kByteOrderMark.size()), '"');
  return cell;
}

// The rows in which most cells are names of columns.
std::vector<size_t> header_rows(const Table& file) {
  const std::vector<std::string> all = file.column_names();
  const std::set<std::string> names(all.begin(), all.end());
  std::vector<size_t> filled(file.rows());
  std::vector<size_t> named(file.rows());
  for (const Column& column : file.columns) {
    const std::vector<bool> is_name = mapped(column.levels, [&](const std::string& cell) -> bool {
      return names.contains(as_heading(cell));
    });
    for (size_t row = 0; row < file.rows(); ++row) {
      if (column.missing(row)) continue;
      ++filled[row];
      if (column.type == ColumnType::kText) named[row] += is_name[column.values[row]];
    }
  }
  constexpr size_t kFewestColumns = 3;
  std::vector<size_t> rows;
  for (size_t row = 0; row < file.rows(); ++row)
    if (named[row] >= kFewestColumns && 2 * named[row] > filled[row]) rows.push_back(row);
  return rows;
}

// Rows [begin, end), without the levels of the others.
Table rows_between(const Table& file, size_t begin, size_t end) {
  Table part;
  for (const Column& column : file.columns) {
    Column& copy = part.columns.emplace_back(Column{column.name, ColumnType::kText});
    for (size_t row = begin; row < end; ++row) copy.add_text(column.text(row));
  }
  return part;
}

// The columns under a repeated header need not be in the first one's order.
void take_headings(Table& part, const Table& file, size_t row) {
  std::set<std::string> names;
  for (size_t index = 0; index < part.columns.size(); ++index) {
    const std::string heading = as_heading(file.columns[index].text(row));
    std::string& name = part.columns[index].name;
    name = heading.empty() ? fmt::format("column_{}", index + 1) : heading;
    if (!names.insert(name).second) reject(file.position(row), "two columns are called '{}'", name);
  }
  std::erase_if(part.columns, [](const Column& column) { return column.levels.empty(); });
}

template <class Value>
void compact(std::vector<Value>& values, const std::vector<bool>& kept) {
  size_t size = 0;
  for (size_t row = 0; row < kept.size(); ++row)
    if (kept[row]) values[size++] = values[row];
  values.resize(size);
}

}  // namespace

Parameter data_file_parameter(const std::string& holds) {
  return {.key = "data.file",
          .accepts = kFile | kTextList,
          .help = holds +
                  " to fit the model to: a file, a list of files or a folder of them. They are "
                  "used only in a fit, and an ordinary run ignores all the data and fit settings.",
          .label = "People's data"};
}

DataTable::DataTable(const Parameters& parameters, Inputs& inputs) {
  const std::vector<DataFile> files = read_data_files(parameters, inputs);
  for (const DataFile& file : files) add_file(*file.table, file.name);
  if (files.size() > 1) {
    add_file_column();
    return;
  }
  cells_.name = files[0].name;
  cells_.header_line = files[0].table->header_line;
}

void DataTable::add_file(const Table& file, const std::string& name) {
  std::vector<size_t> ends = header_rows(file);
  repeated_headers_ += ends.size();
  ends.push_back(file.rows());
  size_t begin = 0;
  for (const size_t end : ends) {
    Table part = rows_between(file, begin, end);
    if (begin > 0) take_headings(part, file, begin - 1);
    add_rows(std::move(part));
    for (size_t row = begin; row < end; ++row) {
      file_of_row_.push_back(files_.size());
      line_of_row_.push_back(file.lines.empty() ? row + 1 : file.lines[row]);
    }
    begin = end + 1;
  }
  has_lines_ = file.lines.size() == file.rows();
  files_.push_back(name);
}

void DataTable::add_rows(Table part) {
  for (Column& column : part.columns)
    if (const Column* earlier = cells_.find(column.name);
        earlier != nullptr && part.find(earlier->name) == &column)
      column.name = earlier->name;
  cells_.append(part);
}

void DataTable::add_file_column() {
  Column column{"data_file", ColumnType::kText};
  while (cells_.find(column.name) != nullptr) column.name.insert(0, "data_");
  for (const std::string& file : files_) column.levels.push_back(without_ending(file));
  column.values.assign(file_of_row_.begin(), file_of_row_.end());
  cells_.columns.push_back(std::move(column));
}

SourcePosition DataTable::position(size_t row) const {
  const std::string& file = files_[file_of_row_[row]];
  if (has_lines_) return {file, line_of_row_[row]};
  return {fmt::format("{}, row {}", file, line_of_row_[row])};
}

void DataTable::keep_rows(const std::vector<bool>& kept) {
  for (Column& column : cells_.columns) compact(column.values, kept);
  compact(file_of_row_, kept);
  compact(line_of_row_, kept);
}

void DataTable::set_cell(const Column& column, size_t row, const std::string& text) {
  Column& own = cells_.columns[&column - cells_.columns.data()];
  own.add_text(text);
  own.values[row] = own.values.back();
  own.values.pop_back();
}

}  // namespace deltalab::fitting
