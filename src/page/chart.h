// A chart is plain data: a table, and which of its columns goes where. web/spec.js turns it into
// Vega-Lite in the browser.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/settings.h"
#include "core/table.h"

namespace deltalab {

enum class Mark {
  kLine,
  kPoint,    // a scatter plot; a dot plot if x or y is text
  kBar,      // horizontal if y is text
  kHeatMap,  // `value` as colour
  kHinton,   // `value` as the area of a square, white if positive and black if negative
  kDiagram,  // labelled nodes and `segments`, with only the axes that are given a title
};

enum class Scale { kLinear, kLog };

enum class LabelPlace { kRight, kAbove, kInside, kLeft };

// Text is ordered as it first appears, and numbers by size. If x or y is an estimate, its interval
// is drawn. Rows that lack x or y are left out. Rows that fall on one place of a line, bar or heat
// map are averaged, and the page says so.
struct Chart {
  std::string title;
  std::string caption;
  Mark mark = Mark::kLine;
  Table data;

  // Names of columns of `data`.
  std::string x;
  std::string y;
  std::vector<std::string> series;   // each combination has its own colour, dash and shape
  std::vector<std::string> facet;    // each combination has its own panel
  std::string value;                 // of a heat map or Hinton diagram; colours points
  std::string label;                 // written beside each point
  std::vector<std::string> details;  // shown only in tooltips

  // Empty means the column's name.
  std::string x_title;
  std::string y_title;
  std::string value_title;
  Scale x_scale = Scale::kLinear;  // a log scale says so, and turns linear near 0 if it must
  Scale y_scale = Scale::kLinear;
  Scale value_scale = Scale::kLinear;
  // A line across the chart at this y, or at this x if y is text.
  std::optional<double> reference;

  // Straight lines under the marks: edges, branches, decision boundaries. The columns are x, y, x2
  // and y2, and optionally dashed and arrow (1, 0), weight (as thickness and colour), label, and
  // the chart's facet columns. A line from a place to itself is drawn as a loop.
  Table segments;
  LabelPlace label_place = LabelPlace::kRight;
  // Least and most, to fix an axis and cut what lies outside it. Empty fits the data.
  std::vector<double> x_range;
  std::vector<double> y_range;
  // Of one panel, in pixels; 0 chooses.
  int width = 0;
  int height = 0;

  std::string piece;  // a column of `data`; lines are broken where it changes
  // Sentences on what `data` lacks. A saved chart warns of them.
  std::vector<std::string> omissions;
  std::string anchor;  // by which a table of the same page may link to it
};

// The chart that a TOML table declares, with the keys mark ("line", "point", "bar", "heat-map",
// "hinton"), x, y, series, facet, value, label, title, caption, x_title, y_title, value_title,
// x_scale, y_scale and value_scale ("linear", "log") and reference. series and facet may be lists.
// So may y: its columns then become series. Any other key, unless among `other_keys`, and a column
// that `data` lacks, are InputErrors.
Chart chart_from_settings(const Settings& declared, const Table& data,
                          std::span<const std::string> other_keys = {});

// Gives the chart the measure's title, caption and line of no effect.
void explain(Chart& chart, const Measure& measure);

// Hidden states, from a table with item, pc1, pc2, pc1_share and pc2_share.
Chart components_chart(Table components);

// Hidden states, from a table with cluster, parent, item, distance and position.
Chart cluster_chart(const Table& tree);

// A column with `text` in every cell, to tell apart tables that are about to be appended.
Column constant_column(const std::string& name, const std::string& text, size_t rows);

// Each row repeated for each of `measures`, with the measure's name in the column "measure" and
// its estimate in the columns of `value`: several columns as the series of one chart.
Table stacked(const Table& table, std::span<const std::string> measures, std::string_view value);

// The rows whose cell in `column` reads `text`.
Table rows_where(const Table& table, std::string_view column, std::string_view text);

// How many different values a column has; 0 if there is none of that name.
size_t distinct_values(const Table& table, std::string_view name);

// Whether `column` exists and has a cell that is not missing.
bool has_values(const Table& table, std::string_view column);

}  // namespace deltalab
