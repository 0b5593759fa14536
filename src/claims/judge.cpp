#include "claims/judge.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "claims/association.h"
#include "core/text.h"

namespace deltalab {
namespace {

// One value, and the row of the claim's table that it stands for.
struct Item {
  Estimate estimate;
  size_t row = 0;
};

// A column without an interval is exact.
Estimate measured_at(const Table& table, const std::string& measure, size_t row) {
  Estimate estimate = estimate_at(table, table.require(measure).name, row);
  if (table.part_of(table.require(measure), ColumnRole::kLower) == nullptr)
    estimate.lower = estimate.upper = estimate.value;
  return estimate;
}

// The two are taken as independent. They share random streams, which can only have helped.
Estimate difference(const Estimate& a, const Estimate& b, bool relative) {
  const double unit = relative ? std::abs(b.value) : 1;
  const double weight = relative ? std::abs(a.value / b.value) : 1;
  const double value = (a.value - b.value) / unit;
  return {value, kMissing,
          value - std::hypot(a.value - a.lower, weight * (b.upper - b.value)) / unit,
          value + std::hypot(a.upper - a.value, weight * (b.value - b.lower)) / unit};
}

std::vector<Item> steps_of(const std::vector<Item>& items, const Table& table, const Claim& claim) {
  std::map<std::string, std::vector<Item>> series;
  const Column& along = table.require(claim.steps_along);
  for (const Item& item : items) {
    if (along.missing(item.row)) continue;
    std::string key;
    for (const std::string& column : claim.within)
      key += table.require(column).text(item.row) + '\n';
    series[key].push_back(item);
  }
  std::vector<Item> steps;
  for (auto& [key, members] : series) {
    std::sort(members.begin(), members.end(), [&](const Item& a, const Item& b) {
      return std::pair(along.values[a.row], a.row) < std::pair(along.values[b.row], b.row);
    });
    for (size_t i = 1; i < members.size(); ++i)
      steps.push_back({difference(members[i].estimate, members[i - 1].estimate, claim.relative),
                       members[i].row});
  }
  return steps;
}

std::vector<Item> items_of(const Claim& claim, const Table& table, const StudyResults& results) {
  std::vector<Item> items(table.rows());
  for (size_t row = 0; row < table.rows(); ++row)
    items[row] = {measured_at(table, claim.measure, row), row};
  if (claim.minus) {
    const Table other = selected_table(results, *claim.minus, claim.where);
    if (other.rows() == 0) return {};
    if (other.rows() != table.rows() && other.rows() != 1)
      reject(claim.where, "the claim selects {} and `minus` {}, so they cannot be paired",
             counted(table.rows(), "row"), other.rows());
    for (Item& item : items)
      item.estimate = difference(item.estimate,
                                 measured_at(other, claim.minus_measure, item.row % other.rows()),
                                 claim.relative);
  }
  return claim.steps_along.empty() ? items : steps_of(items, table, claim);
}

// How far the interval is inside the bounds; not positive if it is not.
double clearance(const Estimate& estimate, const Bounds& bounds) {
  double least = std::numeric_limits<double>::infinity();
  if (bounds.above) least = std::min(least, estimate.lower - *bounds.above);
  if (bounds.below) least = std::min(least, *bounds.below - estimate.upper);
  if (bounds.beyond)
    least = std::min(least, std::max(estimate.lower, -estimate.upper) - *bounds.beyond);
  return least;
}

// Whether any part of the interval is within the bounds.
bool reaches(const Estimate& estimate, const Bounds& bounds) {
  return clearance({.lower = estimate.upper, .upper = estimate.lower}, bounds) > 0;
}

Judgement least_favourable(const std::vector<Item>& items, const Bounds& bounds) {
  Judgement judgement{.measured = items[0].estimate};
  size_t passed = 0;
  for (const Item& item : items) {
    passed += clearance(item.estimate, bounds) > 0;
    if (clearance(item.estimate, bounds) < clearance(judgement.measured, bounds))
      judgement.measured = item.estimate;
  }
  if (items.size() > 1)
    judgement.note =
        fmt::format("{} of {} cases pass; the least favourable is shown.", passed, items.size());
  return judgement;
}

// Points share their random streams, so their errors need not cancel: the bounds are averaged too.
Judgement mean_of(const std::vector<Item>& items) {
  Estimate mean{0, kMissing, 0, 0};
  for (const Item& item : items)
    for (const auto part : {&Estimate::value, &Estimate::lower, &Estimate::upper})
      mean.*part += item.estimate.*part / items.size();
  return {.measured = mean, .note = fmt::format("The mean of {}.", counted(items.size(), "case"))};
}

Judgement share_of(const std::vector<Item>& items) {
  Moments positive;
  for (const Item& item : items) positive.add(item.estimate.value > 0);
  return {.measured = share_estimate(positive),
          .note = fmt::format("{:.0f} of {} cases.", positive.sum(), items.size())};
}

Judgement association_of(const std::vector<Item>& items, const Table& table, const Claim& claim) {
  std::vector<double> x;
  std::vector<double> y;
  for (const Item& item : items) {
    double value = table.number(table.require(claim.against), item.row);
    if (!claim.against_per.empty())
      value /= table.number(table.require(claim.against_per), item.row);
    if (!std::isfinite(value)) continue;
    x.push_back(value);
    y.push_back(item.estimate.value);
  }
  const std::string over = fmt::format("Over {}", counted(x.size(), "case"));
  if (claim.across == Across::kCorrelation)
    return {.measured = rank_correlation(x, y), .note = over + "."};
  const ExponentialFit fit = fit_exponential(x, y);
  return {
      .measured = fit.explained,
      .note = fmt::format("{}: a = {:.3g}, b = {:.3g}, c = {:.3g}.", over, fit.a, fit.b, fit.c)};
}

Judgement combined(const std::vector<Item>& items, const Table& table, const Claim& claim) {
  if (claim.across == Across::kEach) return least_favourable(items, claim.bounds);
  if (claim.across == Across::kMean) return mean_of(items);
  if (claim.across == Across::kShare) return share_of(items);
  return association_of(items, table, claim);
}

bool is_unknown(const Estimate& estimate) {
  return !std::isfinite(estimate.value + estimate.lower + estimate.upper);
}

std::string describe_rows(const Settings& columns) {
  const std::vector<std::string> conditions = mapped(columns.items, [&](const Settings& column) {
    return fmt::format("{} = {}", column.key.substr(column.key.rfind('.') + 1), column.label());
  });
  return listed(conditions);
}

std::string describe_value(const std::string& measure, const Selection& selection) {
  std::string text = measure;
  if (!selection.where.items.empty()) text += " at " + describe_rows(selection.where);
  if (!selection.except.items.empty()) text += " (but not " + describe_rows(selection.except) + ")";
  return fmt::format("{} in {}/{}.csv", text, selection.experiment, selection.table);
}

std::string describe_bounds(const Bounds& bounds) {
  std::vector<std::string> parts;
  if (bounds.above) parts.push_back(fmt::format("above {}", *bounds.above));
  if (bounds.below) parts.push_back(fmt::format("below {}", *bounds.below));
  if (bounds.beyond) parts.push_back(fmt::format("further than {} from 0", *bounds.beyond));
  return listed(parts);
}

// Columns that came from a user's file have only their names to say that they are an interval.
Table with_users_intervals(Table table) {
  for (const std::string& name : table.column_names())
    for (const ColumnRole role : {ColumnRole::kLower, ColumnRole::kUpper}) {
      const std::string part = estimate_columns(name).at(static_cast<size_t>(role));
      for (Column& column : table.columns)
        if (column.name == part && column.meaning.role == ColumnRole::kValue)
          column.meaning = {role, name};
    }
  return table;
}

}  // namespace

void Judgement::remark(const std::string& sentence) {
  note += (note.empty() ? "" : " ") + sentence;
}

const char* verdict_name(Verdict verdict) {
  if (verdict == Verdict::kNotRun) return "not run";
  return verdict == Verdict::kHolds ? "holds" : "fails";
}

Table selected_table(const StudyResults& results, const Selection& selection,
                     const SourcePosition& named_at) {
  const auto tables = results.find(selection.experiment);
  if (tables == results.end())
    reject(named_at, "the study has no experiment {}.toml", selection.experiment);
  const Table* table = find_table(tables->second, selection.table);
  if (table == nullptr)
    reject(named_at, "{}.toml yields no table {}.csv", selection.experiment, selection.table);
  return with_users_intervals(select_rows(*table, selection));
}

Judgement judge(const Claim& claim, const StudyResults& results) {
  const Table table = selected_table(results, claim.rows, claim.where);
  std::vector<Item> items = items_of(claim, table, results);
  const size_t unknown = std::erase_if(items, [](const Item& i) { return is_unknown(i.estimate); });
  Judgement judgement = items.empty() ? Judgement{} : combined(items, table, claim);
  if (is_unknown(judgement.measured)) return {.note = "The run gave no value to judge."};
  judgement.verdict =
      clearance(judgement.measured, claim.bounds) > 0 ? Verdict::kHolds : Verdict::kFails;
  if (unknown > 0) judgement.remark(counted(unknown, "further case") + " had no value.");
  if (judgement.verdict == Verdict::kFails && reaches(judgement.measured, claim.bounds))
    judgement.remark("Not shown, but not refuted: the interval reaches into the claimed range.");
  return judgement;
}

std::string describe_test(const Claim& claim) {
  std::string value = describe_value(claim.measure, claim.rows);
  if (claim.minus) {
    // Only what differs from the first selection.
    Selection other = *claim.minus;
    other.except = {};
    std::erase_if(other.where.items, [&](const Settings& column) {
      const Settings* first = claim.rows.where.entry(column.key);
      return first != nullptr && first->to_toml() == column.to_toml();
    });
    value += ", less " + describe_value(claim.minus_measure, other);
  }
  if (!claim.steps_along.empty())
    value = fmt::format("the step, as {} rises, in {}", claim.steps_along, value);
  if (claim.relative) value += ", as a proportion";
  const std::string x =
      claim.against + (claim.against_per.empty() ? "" : " / " + claim.against_per);
  std::string statistic = "Each case";
  if (claim.across == Across::kMean) statistic = "The mean";
  if (claim.across == Across::kShare) statistic = "The share of positive cases";
  if (claim.across == Across::kCorrelation) statistic = "The rank correlation with " + x;
  if (claim.across == Across::kFit) statistic = fmt::format("R² of a·exp(b / {}) + c", x);
  return fmt::format("{} must be {}: {}.", statistic, describe_bounds(claim.bounds), value);
}

}  // namespace deltalab
