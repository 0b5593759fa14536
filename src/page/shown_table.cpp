#include "page/shown_table.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace deltalab {
namespace {

std::string number_text(double value) {
  return std::abs(value) >= 1000 && std::abs(value) < 1e15 ? fmt::format("{:.0f}", value)
                                                           : fmt::format("{:.4g}", value);
}

std::vector<const Column*> shown_columns(const TableView& view) {
  std::vector<const Column*> shown =
      mapped(view.columns, [&](const std::string& name) { return &view.data.require(name); });
  if (view.columns.empty())
    for (const Column& column : view.data.columns)
      if (column.meaning.estimate.empty() && has_values(view.data, column.name))
        shown.push_back(&column);
  return shown;
}

// A sign as well as a colour, so that verdicts read in greyscale.
ShownCell verdict_cell(const std::string& verdict) {
  if (verdict == "holds") return {.text = "✓ holds", .style = "verdict holds"};
  if (verdict == "fails") return {.text = "✗ fails", .style = "verdict fails"};
  return {.text = "– " + verdict, .style = "verdict"};
}

ShownCell shown_cell(const TableView& view, const Column& column, size_t row) {
  if (column.missing(row)) return {};
  if (column.meaning.role == ColumnRole::kVerdict) return verdict_cell(column.text(row));
  constexpr size_t kLongestName = 24;
  if (const std::string text = column.text(row); column.type == ColumnType::kText)
    return {.text = text, .style = text.size() > kLongestName ? "sentence" : ""};
  const Estimate estimate = estimate_at(view.data, column.name, row);
  std::string spread;
  if (estimate.lower < estimate.upper)
    spread = fmt::format(" [{}, {}]", number_text(estimate.lower), number_text(estimate.upper));
  if (view.transposed && !std::isnan(estimate.sd)) spread += " SD " + number_text(estimate.sd);
  return {column.type == ColumnType::kInteger ? column.text(row) : number_text(estimate.value),
          spread, "number"};
}

std::string caption_of(const TableView& view, size_t rows) {
  if (rows == view.data.rows()) return view.caption;
  return fmt::format("{} The first {} of {} are shown{}.", view.caption, rows,
                     counted(view.data.rows(), "row"),
                     view.full_table.empty() ? "" : "; " + view.full_table + " has them all");
}

}  // namespace

ShownTable shown_table(const TableView& view) {
  const size_t rows = std::min(view.data.rows(), view.most_rows);
  ShownTable table{.caption = caption_of(view, rows)};
  if (!view.transposed) table.rows.resize(rows);
  for (const Column* column : shown_columns(view)) {
    (view.transposed ? table.rows.emplace_back() : table.head)
        .push_back({.text = column->name, .is_heading = true});
    const auto targets = view.links.find(column->name);
    for (size_t row = 0; row < rows; ++row) {
      ShownCell cell = shown_cell(view, *column, row);
      if (targets != view.links.end()) cell.link = view.data.require(targets->second).text(row);
      (view.transposed ? table.rows.back() : table.rows[row]).push_back(std::move(cell));
    }
  }
  return table;
}

}  // namespace deltalab
