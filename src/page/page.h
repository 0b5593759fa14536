// A report as plain data. Every string is text, never markup.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "core/table.h"
#include "page/chart.h"

namespace deltalab {

// An estimate is shown in one cell with its interval, and a verdict with a sign.
struct TableView {
  std::string title;
  std::string caption;
  Table data;
  std::vector<std::string> columns;  // those to show, in order; empty shows all
  bool transposed = false;           // a line for each column, which suits a table of one row
  size_t most_rows = 50;             // the rest are left out, with a note
  std::string full_table;            // the file that has every row, for that note
  // For a column whose cells are links, the column with their targets: a file's path from the page,
  // or "#" and a chart's anchor.
  std::map<std::string, std::string> links;
};

// Shown in the order of its members.
struct Section {
  std::string title;
  std::vector<std::string> text;  // paragraphs
  std::vector<std::string> warnings;
  std::vector<TableView> tables;
  std::vector<Chart> charts;
  bool collapsed = false;  // until the reader opens it
};

struct Page {
  std::string title;
  std::vector<std::string> lead;  // paragraphs
  std::vector<std::string> warnings;
  std::vector<Section> sections;  // those with nothing in them are left out
};

// One file that needs no network. The same page gives the same bytes. A column that a chart or
// table names but its data lack is an InputError.
std::string render_html(const Page& page);

// The JavaScript that turns chart_json into Vega-Lite: see drawingOf in web/spec.js. It needs no
// browser.
std::string chart_script();

}  // namespace deltalab
