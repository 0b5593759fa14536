// Answers are built as Settings, which become JSON.
#pragma once

#include "core/list_of.h"
#include "page/page.h"

namespace deltalab::web {

// A part of a question that must be there.
const Settings& part_of(const Settings& question, const char* name);

Settings shown_chart_tree(const Chart& chart);
Settings shown_table_tree(const TableView& view);
Settings shown_page_tree(const Page& page);

}  // namespace deltalab::web
