#include "page/page.h"

#include "core/embedded.h"
#include "core/version.h"
#include "page/chart_json.h"
#include "page/html.h"

namespace deltalab {

// Written by deltalab_embed.
std::vector<EmbeddedFile> web_files();
std::vector<EmbeddedFile> vega_files();

namespace {

std::string_view asset(std::string_view name) {
  std::vector<EmbeddedFile> files = web_files();
  for (const EmbeddedFile& file : vega_files()) files.push_back(file);
  return embedded(files, name);
}

// The policy forbids every request. Vega compiles its expressions, which needs 'unsafe-eval'.
constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data: blob:;
 style-src 'unsafe-inline'; script-src 'unsafe-inline' 'unsafe-eval'">
<link rel="icon" href="data:,">
)";

// A page with fewer sections needs no list of them.
constexpr size_t kSectionsForContents = 4;

std::string prose_html(const std::vector<std::string>& text,
                       const std::vector<std::string>& warnings) {
  std::string html;
  for (const std::string& paragraph : text) html += text_element("p", paragraph) + "\n";
  for (const std::string& warning : warnings) html += text_element("p", warning, "warning") + "\n";
  return html;
}

std::string chart_html(const Chart& chart) {
  const std::string id =
      chart.anchor.empty() ? "" : fmt::format(R"( id="{}")", as_address(chart.anchor));
  return fmt::format(
      "<figure class=\"chart\"{}>{}<div class=\"picture\"></div><figcaption>{}</figcaption>\n"
      "<script type=\"application/json\">{}</script></figure>\n",
      id, text_element("h3", chart.title), escaped(chart.caption), chart_json(chart));
}

std::string section_html(const Section& section, size_t number) {
  std::string body = prose_html(section.text, section.warnings);
  for (const TableView& table : section.tables) body += table_html(table);
  for (const Chart& chart : section.charts) body += chart_html(chart);
  if (body.empty()) return "";
  const std::string heading = text_element("h2", section.title);
  if (section.collapsed)
    return fmt::format("<details id=\"s{}\"><summary>{}</summary>\n{}</details>\n", number, heading,
                       body);
  return fmt::format("<section id=\"s{}\">{}\n{}</section>\n", number, heading, body);
}

std::string sections_html(const std::vector<Section>& sections) {
  std::string links;
  std::string html;
  size_t count = 0;
  for (const Section& section : sections) {
    const std::string own = section_html(section, count + 1);
    if (own.empty()) continue;
    html += own;
    links += fmt::format("<a href=\"#s{}\">{}</a>\n", ++count, escaped(section.title));
  }
  return count < kSectionsForContents ? html : "<nav>" + links + "</nav>\n" + html;
}

std::string footer_html() {
  return fmt::format(
      "<footer>Made by deltalab {}. <details><summary>Charts are drawn by Vega, Vega-Lite and "
      "Vega-Embed: licences</summary>{}</details></footer>\n",
      program_version(), text_element("pre", asset("licences.txt")));
}

}  // namespace

std::string render_html(const Page& page) {
  std::string html(kHead);
  html += text_element("title", page.title);
  html += fmt::format("\n<style>\n{}</style>\n<main>\n", asset("page.css"));
  html += text_element("h1", page.title) + "\n" + prose_html(page.lead, page.warnings);
  html += sections_html(page.sections) + "</main>\n" + footer_html();
  for (const char* library : {"vega.min.js", "vega-lite.min.js", "vega-embed.min.js"})
    html += fmt::format("<script>\n{}\n</script>\n", asset(library));
  return html + fmt::format("<script>\n{}{}</script>\n</html>\n", chart_script(), asset("page.js"));
}

std::string chart_script() {
  std::string script;
  for (const char* part :
       {"rows.js", "lettering.js", "axes.js", "labels.js", "layers.js", "spec.js"})
    script += asset(part);
  return script;
}

}  // namespace deltalab
