#include "page/chart_json.h"

#include <fmt/ranges.h>
#include <array>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "core/text.h"
#include "page/html.h"

namespace deltalab {
namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string>;

std::string joined(const Names& parts) { return fmt::format("{}", fmt::join(parts, ", ")); }

Json rounded(double value) {
  if (!std::isfinite(value)) return nullptr;
  if (value == std::trunc(value) && std::abs(value) < 1e15) return static_cast<int64_t>(value);
  return parse_number(fmt::format("{:.5g}", value)).value_or(value);
}

Json numbers(const Table& table, const Column& column) {
  Json values = Json::array();
  for (size_t row = 0; row < table.rows(); ++row)
    values.push_back(rounded(table.number(column, row)));
  return values;
}

// Numbers by size, then text by first appearance, then missing cells.
std::vector<double> sort_keys(const Column& column) {
  std::vector<double> keys = column.values;
  std::map<std::string, double> first_seen;
  for (size_t row = 0; row < keys.size(); ++row) {
    if (column.missing(row))
      keys[row] = HUGE_VAL;
    else if (column.type == ColumnType::kText)
      keys[row] = first_seen.emplace(column.text(row), row).first->second;
  }
  return keys;
}

// The last two parts of a dotted key, which fit above a small panel.
std::string short_key(const std::string& key) {
  const Names parts = split(key, '.');
  return parts.size() <= 2 ? key : parts[parts.size() - 2] + "." + parts.back();
}

// "0.1, first" under a title that gives the columns; with none, "noise = 0.1, phase = first".
std::string level_name(const Table& table, const Names& columns, size_t row, bool with_names) {
  Names parts;
  for (const std::string& name : columns) {
    const Column& column = table.require(name);
    if (column.missing(row)) continue;
    const std::string text = column.type == ColumnType::kReal
                                 ? fmt::format("{:.7g}", column.values[row])
                                 : column.text(row);
    parts.push_back(with_names ? fmt::format("{} = {}", short_key(name), text) : text);
  }
  return joined(parts);
}

// The combinations of some columns' values, in order, and which one each row has.
struct Categories {
  Names levels;
  std::vector<size_t> codes;
};

Categories categories(const Table& table, const Names& columns, bool with_names) {
  std::vector<std::vector<double>> keys(table.rows());
  for (const std::string& name : columns) {
    const std::vector<double> column_keys = sort_keys(table.require(name));
    for (size_t row = 0; row < keys.size(); ++row) keys[row].push_back(column_keys[row]);
  }
  std::map<std::vector<double>, std::vector<size_t>> rows_of;
  for (size_t row = 0; row < keys.size(); ++row) rows_of[keys[row]].push_back(row);
  Categories found{.codes = std::vector<size_t>(keys.size())};
  for (const auto& [key, rows] : rows_of) {
    for (const size_t row : rows) found.codes[row] = found.levels.size();
    found.levels.push_back(level_name(table, columns, rows[0], with_names));
  }
  return found;
}

Json categorical(const Table& table, const Names& columns, bool with_names = false) {
  const Categories found = categories(table, columns, with_names);
  return {{"title", joined(columns)}, {"levels", found.levels}, {"values", found.codes}};
}

Json quantitative(const Table& table, const std::string& name) {
  const Column& column = table.require(name);
  Json channel = {{"title", name}, {"values", numbers(table, column)}};
  const Column* lower = table.part_of(column, ColumnRole::kLower);
  const Column* upper = table.part_of(column, ColumnRole::kUpper);
  if (lower != nullptr && upper != nullptr && has_values(table, lower->name) &&
      has_values(table, upper->name)) {
    channel["lower"] = numbers(table, *lower);
    channel["upper"] = numbers(table, *upper);
  }
  return channel;
}

bool is_text(const Table& table, const std::string& name) {
  return table.require(name).type == ColumnType::kText;
}

Json channel(const Table& table, const std::string& name, bool discrete = false) {
  return discrete || is_text(table, name) ? categorical(table, {name}) : quantitative(table, name);
}

Json styled(Json channel, const std::string& title, Scale scale,
            const std::vector<double>& range = {}) {
  if (!title.empty()) channel["title"] = title;
  if (scale == Scale::kLog) channel["log"] = true;
  if (!range.empty()) channel["range"] = range;
  return channel;
}

// The rows that can be drawn, within the limits. `notes` is told of any that are cut.
Table drawn_rows(const Chart& chart, Names& notes) {
  const Column& x = chart.data.require(chart.x);
  const Column& y = chart.data.require(chart.y);
  std::vector<size_t> kept;
  for (size_t row = 0; row < chart.data.rows(); ++row)
    if (std::isfinite(x.values[row]) && std::isfinite(y.values[row])) kept.push_back(row);
  const Table placed = chart.data.select_rows(kept);

  const Categories panels = categories(placed, chart.facet, true);
  kept.resize(placed.rows());
  std::iota(kept.begin(), kept.end(), 0);
  std::erase_if(kept, [&](size_t row) { return panels.codes[row] >= kMostPanels; });
  if (panels.levels.size() > kMostPanels)
    notes.push_back(fmt::format("Only the first {} of {} are drawn.", kMostPanels,
                                counted(panels.levels.size(), "panel")));
  if (kept.size() > kMostChartRows) {
    notes.push_back(fmt::format("Only the first {} of {} are drawn.", kMostChartRows,
                                counted(kept.size(), "row")));
    kept.resize(kMostChartRows);
  }
  return placed.select_rows(kept);
}

Json channels(const Chart& chart, const Table& rows) {
  const bool is_grid = chart.mark == Mark::kHeatMap || chart.mark == Mark::kHinton;
  const bool is_upright_bar = chart.mark == Mark::kBar && !is_text(rows, chart.y);
  Json all = {
      {"x", styled(channel(rows, chart.x, is_grid || is_upright_bar), chart.x_title, chart.x_scale,
                   chart.x_range)},
      {"y", styled(channel(rows, chart.y, is_grid), chart.y_title, chart.y_scale, chart.y_range)}};
  if (chart.mark == Mark::kDiagram) {
    all["x"]["title"] = chart.x_title;
    all["y"]["title"] = chart.y_title;
  }
  if (is_grid || !chart.value.empty())
    all["value"] = styled(quantitative(rows, chart.value), chart.value_title, chart.value_scale);
  if (!chart.series.empty()) all["series"] = categorical(rows, chart.series);
  if (!chart.piece.empty()) all["piece"] = categorical(rows, {chart.piece});
  if (!chart.facet.empty()) all["panel"] = categorical(rows, chart.facet, true);
  if (!chart.label.empty()) all["label"] = categorical(rows, {chart.label});
  for (size_t i = 0; i < chart.details.size(); ++i)
    all[fmt::format("detail{}", i)] = channel(rows, chart.details[i]);
  return all;
}

Json segment_channels(const Chart& chart) {
  const Table& table = chart.segments;
  Json all;
  for (const char* name : {"x", "y", "x2", "y2"}) all[name] = quantitative(table, name);
  for (const char* name : {"dashed", "arrow", "weight"})
    if (table.find(name) != nullptr) all[name] = quantitative(table, name);
  if (table.find("label") != nullptr) all["label"] = categorical(table, {"label"});
  if (!chart.facet.empty() && table.find(chart.facet[0]) != nullptr)
    all["panel"] = categorical(table, chart.facet, true);
  return all;
}

}  // namespace

std::string chart_json(const Chart& chart) {
  constexpr std::array kMarks = {"line", "point", "bar", "heatMap", "hinton", "diagram"};
  constexpr std::array kLabelPlaces = {"right", "above", "inside", "left"};
  Json json = {{"title", chart.title},
               {"mark", kMarks.at(static_cast<size_t>(chart.mark))},
               {"labelPlace", kLabelPlaces.at(static_cast<size_t>(chart.label_place))},
               {"width", chart.width},
               {"height", chart.height}};
  Names notes = chart.omissions;
  if (chart.data.rows() > 0) json["channels"] = channels(chart, drawn_rows(chart, notes));
  if (chart.segments.rows() > 0) json["segments"] = segment_channels(chart);
  if (chart.reference) json["reference"] = rounded(*chart.reference);
  json["notes"] = notes;

  return safe_in_script(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace deltalab
