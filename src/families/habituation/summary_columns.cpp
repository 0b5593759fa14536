#include "families/habituation/summary_columns.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "core/text.h"

namespace deltalab::habituation {
namespace {

std::string usual_stem(const ColumnStem& measure) {
  return measure.group.empty() ? measure.name : measure.group + "_" + measure.name;
}

}  // namespace

void SummaryColumns::add(const ColumnStem& measure, const std::string& variant,
                         const Estimate& value, Prominence prominence,
                         std::optional<Measure> meaning) {
  if (meaning && !measure.group.empty()) meaning->title += fmt::format(" ({})", measure.group);
  if (measures_.empty() || measures_.back() != measure) measures_.push_back(measure);
  entries_.push_back({measures_.size() - 1, variant, value, prominence, std::move(meaning)});
}

std::vector<std::string> SummaryColumns::distinct_stems() const {
  std::vector<std::string> stems = mapped(measures_, usual_stem);
  std::vector<std::vector<std::string>> endings(measures_.size());
  for (const Entry& entry : entries_)
    for (const std::string& ending : estimate_columns(entry.variant))
      endings[entry.measure].push_back(ending);

  std::set<std::string> taken;
  const auto clashes = [&](size_t measure, const std::string& stem) {
    return std::any_of(endings[measure].begin(), endings[measure].end(),
                       [&](const std::string& ending) { return taken.contains(stem + ending); });
  };
  const auto claim = [&](size_t measure) {
    for (const std::string& ending : endings[measure]) taken.insert(stems[measure] + ending);
  };
  const auto rank = [&](size_t measure) {
    return std::tuple(!measures_[measure].meaning.empty(), stems[measure].size(), measure);
  };
  std::vector<size_t> order(measures_.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return rank(a) < rank(b); });

  // New names are given last, so that none displaces a name that had no clash.
  std::vector<size_t> displaced;
  for (const size_t measure : order) {
    if (clashes(measure, stems[measure]))
      displaced.push_back(measure);
    else
      claim(measure);
  }
  for (const size_t measure : displaced) {
    stems[measure] = distinct_name(stems[measure],
                                   [&](const std::string& stem) { return clashes(measure, stem); });
    claim(measure);
  }
  return stems;
}

void SummaryColumns::write(Table& table, bool compares_models, PointSummary& summary) const {
  constexpr size_t kMostHeadlines = 8;
  const std::vector<std::string> stems = distinct_stems();
  const bool is_unit_free = compares_models && is_among(mapped(entries_, &Entry::prominence),
                                                        Prominence::kUnitFreeHeadline);
  const Prominence least = is_unit_free ? Prominence::kUnitFreeHeadline : Prominence::kHeadline;
  summary.headline.clear();
  for (const Entry& entry : entries_) {
    const std::string name = stems[entry.measure] + entry.variant;
    const size_t place = table.columns.size();
    RowWriter(table, table.rows() - 1).estimate(name, entry.value);
    if (entry.meaning && place < table.columns.size())
      table.columns[place].meaning.measure = std::make_shared<const Measure>(*entry.meaning);
    if (entry.prominence >= least && summary.headline.size() < kMostHeadlines)
      summary.headline.push_back(name);
  }
  std::vector<std::string> renamed;
  for (size_t index = 0; index < measures_.size(); ++index) {
    const ColumnStem& measure = measures_[index];
    if (stems[index] != usual_stem(measure))
      renamed.push_back(
          fmt::format("{}{} is under {}", measure.meaning.empty() ? measure.name : measure.meaning,
                      measure.group.empty() ? "" : fmt::format(" of the group '{}'", measure.group),
                      stems[index]));
  }
  if (!renamed.empty())
    summary.warnings.push_back(fmt::format(
        "In summary.csv, {}, because the usual name belongs to another column. Other names in "
        "your files would avoid this.",
        listed(renamed, "and", 4)));
}

}  // namespace deltalab::habituation
