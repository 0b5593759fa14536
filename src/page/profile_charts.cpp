#include "page/profile_charts.h"

#include <algorithm>

#include "core/lists.h"

namespace deltalab {
namespace {

std::string group_at(const Table& table, size_t row) {
  const Column* groups = table.find("group");
  return groups == nullptr ? "" : groups->text(row);
}

// `estimates` are those of the profile's key.
Column places_in_interval(const Table& profile, const Table& estimates) {
  Column places{"95% interval", ColumnType::kText};
  for (size_t row = 0; row < profile.rows(); ++row) {
    size_t own = 0;
    while (group_at(estimates, own) != group_at(profile, row)) ++own;
    const double value = profile.require("value").values[row];
    const bool is_outside = value < estimates.require("lower").values[own] ||
                            value > estimates.require("upper").values[own];
    places.add_text(is_outside ? "ruled out" : "allowed");
  }
  return places;
}

Table joining_lines(const Table& profile) {
  const std::vector<double>& values = profile.require("value").values;
  const std::vector<double>& rises = profile.require("deviance").values;
  Table lines;
  for (size_t row = 1; row < profile.rows(); ++row)
    if (group_at(profile, row) == group_at(profile, row - 1))
      lines.add_row()
          .text("group", group_at(profile, row))
          .real("x", values[row - 1])
          .real("y", rises[row - 1])
          .real("x2", values[row])
          .real("y2", rises[row]);
  return lines;
}

Chart profile_chart(Table profile, const Table& estimates, const std::string& key) {
  Chart chart{.title = "Profile of " + key,
              .caption =
                  "How much worse the fit is than at the best value. A value is ruled out only if "
                  "the rise is clearly more than chance and the simulation's own error can give, "
                  "so no single height divides the two kinds.",
              .mark = Mark::kPoint,
              .x = "value",
              .y = "deviance",
              .x_title = key,
              .y_title = "Rise in deviance",
              .segments = joining_lines(profile)};
  if (profile.require("value").values[0] > 0) chart.x_scale = Scale::kLog;
  // Beside a much larger rise, those that decide the interval would look like none.
  constexpr double kMostOnLinearScale = 40;
  if (std::ranges::max(profile.require("deviance").values) > kMostOnLinearScale)
    chart.y_scale = Scale::kLog;
  if (has_values(profile, "group")) chart.facet = {"group"};
  profile.columns.push_back(places_in_interval(profile, estimates));
  chart.series = {profile.columns.back().name};
  // Allowed values come first, so that they look the same in every chart.
  chart.data = rows_where(profile, chart.series[0], "allowed");
  chart.data.append(rows_where(profile, chart.series[0], "ruled out"));
  return chart;
}

}  // namespace

std::vector<Chart> profile_charts(const RunSummary& fit) {
  const Table* profiles = find_table(fit.tables, "profile");
  std::vector<std::string> keys;
  for (size_t row = 0; profiles != nullptr && row < profiles->rows(); ++row)
    if (const std::string key = profiles->require("parameter").text(row); !is_among(keys, key))
      keys.push_back(key);
  return mapped(keys, [&](const std::string& key) {
    return profile_chart(rows_where(*profiles, "parameter", key),
                         rows_where(*find_table(fit.tables, "fit"), "parameter", key), key);
  });
}

}  // namespace deltalab
