#include "page/html.h"

#include "page/shown_table.h"

namespace deltalab {

namespace {

std::string cell_html(const ShownCell& cell) {
  if (cell.is_heading) return "<th>" + escaped(cell.text) + "</th>";
  const std::string attribute = cell.style.empty() ? "" : fmt::format(R"( class="{}")", cell.style);
  const std::string text =
      cell.link.empty()
          ? escaped(cell.text)
          : fmt::format(R"(<a href="{}">{}</a>)", as_address(cell.link), escaped(cell.text));
  return fmt::format("<td{}>{}{}</td>", attribute, text, text_element("small", cell.spread));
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

std::string as_address(std::string_view target) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyz0123456789-_./";
  std::string address;
  for (const char letter : target) {
    const bool is_anchor_sign =
        letter == '#' && address.empty() && target.find('/') == std::string_view::npos;
    if (is_anchor_sign || kPlain.find(letter) != std::string_view::npos)
      address += letter;
    else
      address += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return address;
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
