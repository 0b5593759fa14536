#include "page/html.h"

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
std::string verdict_cell(const std::string& verdict) {
  if (verdict == "holds") return text_element("td", "✓ holds", "verdict holds");
  if (verdict == "fails") return text_element("td", "✗ fails", "verdict fails");
  return text_element("td", "– " + verdict, "verdict");
}

std::string cell_html(const TableView& view, const Column& column, size_t row) {
  if (column.missing(row)) return "<td></td>";
  if (column.meaning.role == ColumnRole::kVerdict) return verdict_cell(column.text(row));
  if (column.type == ColumnType::kText) return "<td>" + escaped(column.text(row)) + "</td>";
  const Estimate estimate = estimate_at(view.data, column.name, row);
  std::string spread;
  if (!std::isnan(estimate.lower) && !std::isnan(estimate.upper))
    spread = fmt::format(" [{}, {}]", number_text(estimate.lower), number_text(estimate.upper));
  if (view.transposed && !std::isnan(estimate.sd)) spread += " SD " + number_text(estimate.sd);
  return fmt::format(
      R"(<td class="number">{}{}</td>)",
      column.type == ColumnType::kInteger ? column.text(row) : number_text(estimate.value),
      text_element("small", spread));
}

std::string rows_html(const TableView& view, size_t rows) {
  const std::vector<const Column*> columns = shown_columns(view);
  const auto heading = [](const Column* column) {
    return "<th>" + escaped(column->name) + "</th>";
  };
  std::string html;
  if (view.transposed) {
    for (const Column* column : columns) {
      html += "<tr>" + heading(column);
      for (size_t row = 0; row < rows; ++row) html += cell_html(view, *column, row);
      html += "</tr>\n";
    }
    return html;
  }
  html += "<thead><tr>";
  for (const Column* column : columns) html += heading(column);
  html += "</tr></thead>\n";
  for (size_t row = 0; row < rows; ++row) {
    html += "<tr>";
    for (const Column* column : columns) html += cell_html(view, *column, row);
    html += "</tr>\n";
  }
  return html;
}

}  // namespace

std::string safe_in_script(std::string_view json) {
  std::string safe;
  for (const char letter : json) {
    if (letter == '<')
      safe += "\\u003c";
    else
      safe += letter;
  }
  return safe;
}

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (letter == '&')
      safe += "&amp;";
    else if (letter == '<')
      safe += "&lt;";
    else
      safe += letter;
  }
  return safe;
}

std::string text_element(std::string_view tag, std::string_view text, std::string_view style) {
  if (text.empty()) return "";
  const std::string attribute = style.empty() ? "" : fmt::format(R"( class="{}")", style);
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, escaped(text));
}

std::string table_html(const TableView& view) {
  const size_t rows = std::min(view.data.rows(), view.most_rows);
  std::string caption = view.caption;
  if (rows < view.data.rows()) {
    caption += fmt::format(" The first {} of {} are shown", rows, counted(view.data.rows(), "row"));
    caption += view.full_table.empty() ? "." : fmt::format("; {} has them all.", view.full_table);
  }
  return fmt::format("<figure>{}<div class=\"scroll\"><table>\n{}</table></div>{}</figure>\n",
                     text_element("h3", view.title), rows_html(view, rows),
                     text_element("figcaption", caption));
}

}  // namespace deltalab
