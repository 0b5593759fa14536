#include "page/chart.h"

#include <set>

#include "core/parameters.h"
#include "core/text.h"

namespace deltalab {
namespace {

const std::vector<Parameter>& chart_parameters() {
  static const std::vector<Parameter> declared = [] {
    std::vector<Parameter> keys = {
        {.key = "mark",
         .choices = {"line", "point", "bar", "heat-map", "hinton"},  // in the order of Mark
         .fallback = "line"},
        {.key = "reference", .accepts = kNumber}};
    for (const char* key : {"x", "value", "label"}) keys.push_back({.key = key, .accepts = kText});
    for (const char* key : {"y", "series", "facet"})
      keys.push_back({.key = key, .accepts = kText | kTextList});
    for (const char* key : {"title", "caption", "x_title", "y_title", "value_title"})
      keys.push_back({.key = key, .accepts = kText, .fallback = ""});
    for (const char* key : {"x_scale", "y_scale", "value_scale"})
      keys.push_back({.key = key, .choices = {"linear", "log"}, .fallback = "linear"});
    return keys;
  }();
  return declared;
}

// The name or names that `given` holds, each of which must be a column of `data`.
std::vector<std::string> columns_named(const Settings& given, const Table& data) {
  std::vector<std::string> names;
  if (given.is(Settings::Kind::kText)) names.push_back(given.text);
  for (const Settings& item : given.items) names.push_back(item.label());
  for (const std::string& name : names)
    if (data.find(name) == nullptr)
      reject(given.where, "the table '{}' has no column '{}'{}", data.name, name,
             did_you_mean(name, data.column_names()));
  return names;
}

std::string column_named(const Settings& given, const Table& data) {
  return given.given() ? columns_named(given, data)[0] : "";
}

}  // namespace

Chart chart_from_settings(const Settings& declared, const Table& data,
                          std::span<const std::string> other_keys) {
  Settings own = declared;
  for (const std::string& key : other_keys) own.erase_entry(key);
  const Parameters keys(own, chart_parameters());
  Chart chart{.title = keys.text("title"),
              .caption = keys.text("caption"),
              .mark = keys.choice<Mark>("mark"),
              .data = data,
              .x = column_named(keys.require("x"), data),
              .series = columns_named(keys["series"], data),
              .facet = columns_named(keys["facet"], data),
              .value = column_named(keys["value"], data),
              .label = column_named(keys["label"], data),
              .x_title = keys.text("x_title"),
              .y_title = keys.text("y_title"),
              .value_title = keys.text("value_title"),
              .x_scale = keys.choice<Scale>("x_scale"),
              .y_scale = keys.choice<Scale>("y_scale"),
              .value_scale = keys.choice<Scale>("value_scale")};
  if (chart.mark == Mark::kHeatMap || chart.mark == Mark::kHinton) keys.require("value");
  if (keys.has("reference")) chart.reference = keys.number("reference");

  const std::vector<std::string> measures = columns_named(keys.require("y"), data);
  if (measures.empty()) reject(keys.where("y"), "y must name at least one column");
  chart.y = measures[0];
  if (measures.size() > 1) {
    chart.y = "estimate";
    chart.data = stacked(data, measures, chart.y);
    chart.series.insert(chart.series.begin(), "measure");
  }
  return chart;
}

void explain(Chart& chart, const Measure& measure) {
  chart.title = measure.title;
  chart.caption = measure.meaning;
  chart.reference = measure.no_effect;
}

Chart components_chart(Table components) {
  const auto title = [&](int component) {
    const double share = components.require(fmt::format("pc{}_share", component)).values[0];
    return fmt::format("Component {} ({:.0f}% of the variance)", component, 100 * share);
  };
  Chart chart{.title = "Hidden states by their principal components",
              .mark = Mark::kPoint,
              .x = "pc1",
              .y = "pc2",
              .label = "item",
              .x_title = title(1),
              .y_title = title(2)};
  chart.data = std::move(components);
  return chart;
}

Chart cluster_chart(const Table& tree) {
  Chart chart{.title = "Hidden states as a cluster tree",
              .caption = "Items that join early have similar hidden states (average linkage).",
              .mark = Mark::kDiagram,
              .x = "distance",
              .y = "position",
              .label = "item",
              .x_title = "Distance"};
  chart.label_place = LabelPlace::kLeft;
  const auto cell = [&](const char* column, size_t row) {
    return tree.require(column).values[row];
  };
  std::vector<size_t> leaves;
  for (size_t row = 0; row < tree.rows(); ++row) {
    if (!tree.require("item").missing(row)) leaves.push_back(row);
    if (tree.require("parent").missing(row)) continue;
    const auto parent = static_cast<size_t>(cell("parent", row)) - 1;
    const double joint = cell("distance", parent);
    const auto add = [&](double x, double y2) {
      if (x != joint || y2 != cell("position", row))
        chart.segments.add_row()
            .real("x", x)
            .real("y", cell("position", row))
            .real("x2", joint)
            .real("y2", y2);
    };
    add(cell("distance", row), cell("position", row));
    add(joint, cell("position", parent));
  }
  chart.data = tree.select_rows(leaves);
  chart.height = 48 + 18 * static_cast<int>(leaves.size());
  return chart;
}

Column constant_column(const std::string& name, const std::string& text, size_t rows) {
  return {name, ColumnType::kText, std::vector(rows, 0.0), {text}};
}

Table stacked(const Table& table, std::span<const std::string> measures, std::string_view value) {
  Table all{.name = table.name};
  for (const std::string& measure : measures) {
    Table shown;
    const Column& own = table.require(measure);
    for (const Column& column : table.columns)
      if (&column == &own || column.meaning.estimate == own.name) shown.columns.push_back(column);
    shown.columns[0].meaning = {};  // it now stands for all the measures
    shown.rename(own.name, std::string(value));
    shown.columns.insert(shown.columns.begin(), constant_column("measure", measure, table.rows()));
    Table part = table;
    const std::vector<std::string> taken = shown.column_names();
    std::erase_if(part.columns, [&](const Column& old) { return is_among(taken, old.name); });
    part.columns.insert(part.columns.end(), shown.columns.begin(), shown.columns.end());
    all.append(part);
  }
  return all;
}

Table rows_where(const Table& table, std::string_view column, std::string_view text) {
  const Column& cells = table.require(column);
  std::vector<size_t> kept;
  for (size_t row = 0; row < table.rows(); ++row)
    if (cells.text(row) == text) kept.push_back(row);
  return table.select_rows(kept);
}

size_t distinct_values(const Table& table, std::string_view name) {
  std::set<std::string> seen;
  if (const Column* column = table.find(name))
    for (size_t row = 0; row < table.rows(); ++row)
      if (!column->missing(row)) seen.insert(column->text(row));
  return seen.size();
}

bool has_values(const Table& table, std::string_view column) {
  const Column* cells = table.find(column);
  for (size_t row = 0; cells != nullptr && row < table.rows(); ++row)
    if (!cells->missing(row)) return true;
  return false;
}

}  // namespace deltalab
