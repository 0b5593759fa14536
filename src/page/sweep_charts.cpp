#include "page/sweep_charts.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "core/text.h"

namespace deltalab {
namespace {

// A key with no more values than this is drawn as several lines, which can show intervals.
constexpr size_t kMostLinesForNumbers = 2;
constexpr size_t kMostLinesForText = 6;

// Each row's cells in the columns `keys`.
std::vector<std::vector<std::string>> cells_of(const Table& table,
                                               const std::vector<std::string>& keys) {
  std::vector<std::vector<std::string>> rows(table.rows());
  for (const std::string& key : keys) {
    const Column& column = table.require(key);
    for (size_t row = 0; row < rows.size(); ++row) rows[row].push_back(column.text(row));
  }
  return rows;
}

size_t combinations(const Table& table, const std::vector<std::string>& keys) {
  const auto rows = cells_of(table, keys);
  return std::set(rows.begin(), rows.end()).size();
}

std::string axis_title(const Column& column) {
  return column.meaning.measure ? column.meaning.measure->axis : "";
}

bool is_number(const Table& table, const std::string& key) {
  return table.require(key).type != ColumnType::kText;
}

}  // namespace

std::vector<std::string> telling_keys(const Table& table, const std::vector<std::string>& swept) {
  std::multimap<std::pair<bool, size_t>, std::string, std::greater<>> ranked;
  for (const std::string& key : swept)
    ranked.emplace(std::pair(is_number(table, key), combinations(table, {key})), key);
  std::vector<std::string> telling;
  for (const auto& [rank, key] : ranked) {
    const size_t before = combinations(table, telling);
    telling.push_back(key);
    if (combinations(table, telling) == before) telling.pop_back();
  }
  return telling;
}

Chart sweep_chart(const RunSummary& run, const std::string& measure) {
  const Table& summary = *find_table(run.tables, "summary");
  std::vector<std::string> keys = telling_keys(summary, run.swept);
  if (keys.empty()) keys = {run.swept.at(0)};
  Chart chart{.title = measure, .data = summary, .x = keys[0], .y = measure};
  for (const std::string& key : run.swept)
    if (std::find(keys.begin(), keys.end(), key) == keys.end()) chart.details.push_back(key);
  const auto& known = summary.require(measure).meaning.measure;
  if (known) explain(chart, *known);
  if (keys.size() > 2) chart.facet.assign(keys.begin() + 2, keys.end());
  const Scale measure_scale = fitting_scale(summary.require(measure));

  if (keys.size() > 1) {
    const size_t most_lines =
        is_number(summary, keys[1]) ? kMostLinesForNumbers : kMostLinesForText;
    if (combinations(summary, {keys[1]}) > most_lines) {
      chart.mark = Mark::kHeatMap;
      chart.y = keys[1];
      chart.value = measure;
      chart.value_scale = measure_scale;
      chart.value_title = axis_title(summary.require(measure));
      return chart;
    }
    chart.series = {keys[1]};
  }
  chart.mark = is_number(summary, chart.x) ? Mark::kLine : Mark::kPoint;
  chart.x_scale = fitting_scale(summary.require(chart.x));
  chart.y_scale = measure_scale;
  chart.y_title = axis_title(summary.require(measure));
  return chart;
}

void note_missing_points(const RunSummary& run, Chart& chart) {
  for (const std::string& key : run.swept)
    if (chart.data.find(key) == nullptr) return;
  if (const int64_t drawn = combinations(chart.data, run.swept); drawn < run.points)
    chart.omissions.push_back(
        fmt::format("This shows {} of the sweep's {}.", drawn, counted(run.points, "point")));
}

ShownPoints::ShownPoints(const RunSummary& run, int64_t most) : run_(run) {
  const Table& summary = *find_table(run.tables, "summary");
  std::vector<size_t> first(std::min({most, run.detailed_points, run.points}));
  std::iota(first.begin(), first.end(), 0);
  summary_ = summary.select_rows(first);
  keys_ = telling_keys(summary_, run.swept);
}

Table ShownPoints::table(std::string_view name) const {
  const Table* whole = find_table(run_.tables, name);
  if (whole == nullptr) return {};
  const auto shown = cells_of(summary_, run_.swept);
  const auto points = cells_of(*whole, run_.swept);
  std::vector<size_t> kept;
  for (size_t row = 0; row < points.size(); ++row)
    if (std::find(shown.begin(), shown.end(), points[row]) != shown.end()) kept.push_back(row);
  return whole->select_rows(kept);
}

void ShownPoints::add(Section& section, const std::string& panels, Chart chart) const {
  if (chart.data.rows() == 0) return;
  const Column& x = chart.data.require(chart.x);
  const Column& y = chart.data.require(chart.y);
  if (!has_values(chart.data, x.name) || !has_values(chart.data, y.name)) return;
  if (chart.x_title.empty()) chart.x_title = axis_title(x);
  if (chart.y_title.empty()) chart.y_title = axis_title(y);
  chart.facet = keys_;
  if (chart.x != panels && has_values(chart.data, panels)) chart.facet.push_back(panels);
  section.charts.push_back(std::move(chart));
}

std::vector<std::string> ShownPoints::note() const {
  if (summary_.rows() == run_.points) return {};
  std::vector<std::string> fixed;
  for (const std::string& key : run_.swept)
    if (combinations(summary_, {key}) == 1)
      fixed.push_back(fmt::format("{} = {}", key, summary_.require(key).text(0)));
  return {fmt::format("From here on the charts show the first {} of {}{}. The CSV files have all.",
                      summary_.rows(), counted(run_.points, "point"),
                      fixed.empty() ? "" : ", which have " + listed(fixed))};
}

Scale fitting_scale(const Column& column) {
  std::vector<double> values = column.values;
  std::erase_if(values, [](double value) { return std::isnan(value); });
  if (column.type == ColumnType::kText || values.size() < 3) return Scale::kLinear;
  std::sort(values.begin(), values.end());
  const bool is_wide = values.front() > 0 && values.back() >= 100 * values.front();
  const bool is_skewed = values[values.size() / 2] < values.back() / 5;
  return is_wide && is_skewed ? Scale::kLog : Scale::kLinear;
}

}  // namespace deltalab
