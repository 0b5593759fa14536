#include "page/html.h"

#include "page/shown_table.h"

namespace deltalab {

namespace {

std::string cell_html(const ShownCell& cell) {
  if (cell.is_heading) return "<th>" + escaped(cell.text) + "</th>";
  const std::string attribute = cell.style.empty() ? "" : fmt::format(R"( class="{}")", cell.style);
  return fmt::format("<td{}>{}{}</td>", attribute, escaped(cell.text),
                     text_element("small", cell.spread));
}

std::string row_html(const std::vector<ShownCell>& row) {
  std::string html = "<tr>";
  for (const ShownCell& cell : row) html += cell_html(cell);
  return html + "</tr>";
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
  const ShownTable table = shown_table(view);
  std::string rows = view.transposed ? "" : "<thead>" + row_html(table.head) + "</thead>\n";
  for (const std::vector<ShownCell>& row : table.rows) rows += row_html(row) + "\n";
  return fmt::format("<figure>{}<div class=\"scroll\"><table>\n{}</table></div>{}</figure>\n",
                     text_element("h3", view.title), rows,
                     text_element("figcaption", table.caption));
}

}  // namespace deltalab
