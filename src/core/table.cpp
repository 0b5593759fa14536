#include "core/table.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/text.h"

namespace deltalab {
namespace {

// In the order of ColumnRole.
constexpr std::array kPartEndings{"", "_sd", "_lower", "_upper"};

std::string part_name(const std::string& estimate, ColumnRole role) {
  return estimate + kPartEndings.at(static_cast<size_t>(role));
}

template <class Items>
auto* find_named(Items& items, std::string_view name) {
  const auto found =
      std::find_if(items.begin(), items.end(), [&](const auto& item) { return item.name == name; });
  return found == items.end() ? nullptr : &*found;
}

Column as_text(const Column& column) {
  Column converted{.name = column.name, .type = ColumnType::kText, .meaning = column.meaning};
  for (size_t row = 0; row < column.values.size(); ++row) converted.add_text(column.text(row));
  return converted;
}

void append_text(Column& column, const Column& later) {
  if (column.levels == later.levels) {
    column.values.insert(column.values.end(), later.values.begin(), later.values.end());
    return;
  }
  // Searching only the newest levels bounds the cost of an append, and repeats are allowed.
  const size_t searched = std::min(column.levels.size(), 4 * later.levels.size() + 64);
  std::unordered_map<std::string, size_t> codes;
  for (size_t code = column.levels.size() - searched; code < column.levels.size(); ++code)
    codes.emplace(column.levels[code], code);
  std::vector<double> recoded;
  for (const std::string& level : later.levels) {
    const auto [entry, is_new] = codes.emplace(level, column.levels.size());
    if (is_new) column.levels.push_back(level);
    recoded.push_back(entry->second);
  }
  for (const double code : later.values)
    column.values.push_back(std::isnan(code) ? code : recoded[static_cast<size_t>(code)]);
}

// Integers widen to reals, and numbers to text.
void append_cells(Column& column, const Column& later) {
  if (column.type == ColumnType::kText || later.type == ColumnType::kText) {
    if (column.type != ColumnType::kText) column = as_text(column);
    if (later.type == ColumnType::kText)
      append_text(column, later);
    else
      append_text(column, as_text(later));
    return;
  }
  if (later.type == ColumnType::kReal) column.type = ColumnType::kReal;
  column.values.insert(column.values.end(), later.values.begin(), later.values.end());
}

}  // namespace

bool Column::missing(size_t row) const { return std::isnan(values[row]); }

std::string Column::text(size_t row) const {
  if (missing(row)) return "";
  if (type == ColumnType::kText) return levels[static_cast<size_t>(values[row])];
  if (type == ColumnType::kInteger) return fmt::format("{:.0f}", values[row]);
  return fmt::format("{}", values[row]);
}

void Column::add_text(std::string_view text) {
  if (text.empty()) {
    values.push_back(kMissing);
    return;
  }
  if (levels.empty() || levels.back() != text) levels.emplace_back(text);
  values.push_back(levels.size() - 1);
}

std::vector<std::string> Table::column_names() const { return mapped(columns, &Column::name); }

const Column* Table::find(std::string_view column) const {
  if (const Column* exact = find_named(columns, column)) return exact;
  const std::string wanted = loose_name(lower_case, column);
  for (const Column& candidate : columns)
    if (loose_name(lower_case, candidate.name) == wanted) return &candidate;
  return nullptr;
}

const Column& Table::require(std::string_view column) const {
  if (const Column* found = find(column)) return *found;
  reject({name, header_line}, "there is no column '{}'; the columns are {}", column,
         listed(column_names(), "and", 20));
}

const Column* Table::part_of(const Column& column, ColumnRole role) const {
  for (const Column& part : columns)
    if (part.meaning.role == role && part.meaning.estimate == column.name) return &part;
  return nullptr;
}

void Table::rename(const std::string& column, const std::string& new_name) {
  for (Column& own : columns) {
    if (own.name == column) own.name = new_name;
    if (own.meaning.estimate.empty() || own.meaning.estimate != column) continue;
    own.name = part_name(new_name, own.meaning.role);
    own.meaning.estimate = new_name;
  }
}

SourcePosition Table::position(size_t row) const {
  if (row < lines.size()) return {name, lines[row]};
  return {fmt::format("{}, row {}", name, row + 1)};
}

double Table::number(const Column& column, size_t row) const {
  if (column.type != ColumnType::kText || column.missing(row)) return column.values[row];
  const std::string& cell = column.levels[static_cast<size_t>(column.values[row])];
  if (const std::optional<double> parsed = parse_number(cell)) return *parsed;
  reject(position(row), "'{}' in column '{}' is not a number{}", cell, column.name,
         cell.find(',') == std::string::npos ? ""
                                             : "; to say what its comma means, set the key "
                                               "'decimal' of the file's section to \",\" or \".\"");
}

RowWriter Table::add_row() {
  const size_t row = rows();
  for (Column& column : columns) column.values.push_back(kMissing);
  return {*this, row};
}

Table Table::select_rows(std::span<const size_t> kept) const {
  Table selected{.name = name, .header_line = header_line};
  for (const Column& column : columns) {
    Column copy = column.without_cells();
    copy.levels = column.levels;
    for (const size_t row : kept) copy.values.push_back(column.values[row]);
    selected.columns.push_back(std::move(copy));
  }
  if (!lines.empty())
    for (const size_t row : kept) selected.lines.push_back(lines[row]);
  return selected;
}

Table Table::rows_with(std::string_view column) const {
  std::vector<size_t> kept;
  if (const Column* cells = find(column))
    for (size_t row = 0; row < rows(); ++row)
      if (!cells->missing(row)) kept.push_back(row);
  return select_rows(kept);
}

void Table::append(const Table& later) {
  const size_t earlier_rows = rows();
  for (const Column& added : later.columns) {
    Column* own = find_named(columns, added.name);
    if (own == nullptr) {
      own = &columns.emplace_back(added.without_cells());
      own->values.resize(earlier_rows, kMissing);
    }
    append_cells(*own, added);
  }
  for (Column& column : columns) column.values.resize(earlier_rows + later.rows(), kMissing);
  lines.clear();
}

Column& RowWriter::free_cell(std::string_view name, ColumnType type, const ColumnMeaning& meaning) {
  Column* found = find_named(table_->columns, name);
  if (found == nullptr)
    return table_->columns.emplace_back(
        Column{.name = std::string(name),
               .type = type,
               .values = std::vector(std::max(row_ + 1, table_->rows()), kMissing),
               .meaning = meaning});
  if (!found->missing(row_) || found->meaning.role != meaning.role ||
      (found->type == ColumnType::kText) != (type == ColumnType::kText))
    reject_collision(*table_, name);
  return *found;
}

RowWriter& RowWriter::integer(std::string_view column, double value) {
  free_cell(column, ColumnType::kInteger).values[row_] = value;
  return *this;
}

RowWriter& RowWriter::real(std::string_view column, double value) {
  free_cell(column, ColumnType::kReal).values[row_] = value;
  return *this;
}

RowWriter& RowWriter::text(std::string_view column, std::string_view value, ColumnRole role) {
  Column& cells = free_cell(column, ColumnType::kText, {role});
  cells.add_text(value);
  cells.values[row_] = cells.values.back();
  cells.values.pop_back();
  return *this;
}

RowWriter& RowWriter::part(std::string_view name, ColumnRole role, double value) {
  const ColumnMeaning meaning{role, std::string(name)};
  free_cell(part_name(meaning.estimate, role), ColumnType::kReal, meaning).values[row_] = value;
  return *this;
}

RowWriter& RowWriter::estimate(std::string_view name, const Estimate& value) {
  return real(name, value.value)
      .part(name, ColumnRole::kSd, value.sd)
      .part(name, ColumnRole::kLower, value.lower)
      .part(name, ColumnRole::kUpper, value.upper);
}

RowWriter& RowWriter::estimate(const Measure& measure, const Estimate& value) {
  estimate(measure.name, value);
  auto& own = find_named(table_->columns, measure.name)->meaning.measure;
  if (!own) own = std::make_shared<const Measure>(measure);
  return *this;
}

RowWriter& RowWriter::interval(std::string_view name, const Estimate& value) {
  return real(name, value.value)
      .part(name, ColumnRole::kLower, value.lower)
      .part(name, ColumnRole::kUpper, value.upper);
}

std::array<std::string, 4> estimate_columns(const std::string& name) {
  return {name, part_name(name, ColumnRole::kSd), part_name(name, ColumnRole::kLower),
          part_name(name, ColumnRole::kUpper)};
}

void reject_collision(const Table& table, std::string_view column) {
  reject({}, "two columns of {}.csv would be called '{}'; rename yours", table.name, column);
}

Estimate estimate_at(const Table& table, std::string_view name, size_t row) {
  const Column* value = find_named(table.columns, name);
  if (value == nullptr) return {};
  const auto part = [&](ColumnRole role) {
    const Column* column = table.part_of(*value, role);
    return column == nullptr ? kMissing : column->values[row];
  };
  return {table.number(*value, row), part(ColumnRole::kSd), part(ColumnRole::kLower),
          part(ColumnRole::kUpper)};
}

const Table* find_table(std::span<const Table> tables, std::string_view name) {
  return find_named(tables, name);
}

void append_table(std::vector<Table>& tables, const Table& later) {
  if (Table* own = find_named(tables, later.name))
    own->append(later);
  else
    tables.push_back(later);
}

}  // namespace deltalab
