#include "trees.h"

#include "page/chart_json.h"
#include "page/shown_table.h"

namespace deltalab::web {
namespace {

Settings row_tree(const std::vector<ShownCell>& row) {
  return list_of(row, [](const ShownCell& cell) {
    return Settings::section({{"text", cell.text},
                              {"spread", cell.spread},
                              {"style", cell.style},
                              {"isHeading", cell.is_heading},
                              {"link", cell.link}});
  });
}

Settings section_tree(const Section& section) {
  return Settings::section({{"title", section.title},
                            {"text", list_of(section.text)},
                            {"warnings", list_of(section.warnings)},
                            {"tables", list_of(section.tables, shown_table_tree)},
                            {"charts", list_of(section.charts, shown_chart_tree)},
                            {"collapsed", section.collapsed}});
}

}  // namespace

const Settings& part_of(const Settings& question, const char* name) {
  const Settings* part = question.entry(name);
  if (part == nullptr) throw std::logic_error(fmt::format("the question has no {}", name));
  return *part;
}

Settings shown_chart_tree(const Chart& chart) {
  return Settings::section({{"title", chart.title},
                            {"caption", chart.caption},
                            {"json", chart_json(chart)},
                            {"anchor", chart.anchor}});
}

Settings shown_table_tree(const TableView& view) {
  const ShownTable table = shown_table(view);
  return Settings::section({{"title", view.title},
                            {"caption", table.caption},
                            {"head", row_tree(table.head)},
                            {"rows", list_of(table.rows, row_tree)}});
}

Settings shown_page_tree(const Page& page) {
  return Settings::section({{"title", page.title},
                            {"lead", list_of(page.lead)},
                            {"warnings", list_of(page.warnings)},
                            {"sections", list_of(page.sections, section_tree)}});
}

}  // namespace deltalab::web
