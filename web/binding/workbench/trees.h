// Answers are built as Settings, which become JSON.
#pragma once

#include "core/lists.h"
#include "core/settings.h"
#include "page/page.h"

namespace deltalab::web {

Settings list_tree(const auto& values) { return Settings::list({values.begin(), values.end()}); }

Settings list_tree(const auto& items, const auto& convert) {
  return list_tree(mapped(items, convert));
}

// A part of a question that must be there.
const Settings& part_of(const Settings& question, const char* name);

Settings shown_chart_tree(const Chart& chart);
Settings shown_table_tree(const TableView& view);
Settings shown_page_tree(const Page& page);

}  // namespace deltalab::web
