#include "families/habituation/group_contrasts.h"

#include <cmath>

#include "core/text.h"

namespace deltalab::habituation {
namespace {

std::vector<std::string> side_groups(const Settings& side, const Design& design,
                                     const Inputs& inputs) {
  const std::vector<std::string> known = mapped(design.groups, &Group::name);
  if (known[0].empty())
    reject(side.where, "there are no groups; give the stimuli a column group, or add [groups]");
  std::vector<std::string> names;
  for (const Settings& name : as_list(side)) {
    const auto found = std::find_if(known.begin(), known.end(), [&](const std::string& group) {
      return inputs.fold(group) == inputs.fold(name.label());
    });
    if (found == known.end())
      reject(side.where, "there is no group '{}'; the groups are {}", name.label(), listed(known));
    names.push_back(*found);
  }
  if (names.empty()) reject(side.where, "a list of groups must not be empty");
  return names;
}

// Looking at single items, and shares of infants, would swamp the table.
bool is_compared(const ColumnStem& stem, const SummaryColumns::Entry& entry) {
  if (stem.name.starts_with("looking_at_") || entry.variant == "_positive") return false;
  return !stem.meaning.empty() || is_one_of(stem.name, {"looking", "shift_index", "trials"});
}

// Groups are of different infants, so their margins add in quadrature. That is a little wider than
// Welch's interval. Nothing unless every group has the measure.
std::optional<Estimate> difference_in(const GroupContrast& contrast, const SummaryColumns& columns,
                                      const SummaryColumns::Entry& wanted) {
  double value = 0;
  double squared_margin = 0;
  size_t found = 0;
  for (const SummaryColumns::Entry& entry : columns.entries()) {
    const ColumnStem& stem = columns.stem_of(entry);
    if (entry.variant != wanted.variant || stem.name != columns.stem_of(wanted).name) continue;
    double weight = 0;
    if (is_among(contrast.more, stem.group)) weight = 1.0 / contrast.more.size();
    if (is_among(contrast.less, stem.group)) weight = -1.0 / contrast.less.size();
    if (weight == 0) continue;
    // A share's interval may be cut short on one side.
    const Estimate& own = entry.value;
    const double margin = weight * std::max(own.upper - own.value, own.value - own.lower);
    value += weight * entry.value.value;
    squared_margin += margin * margin;
    ++found;
  }
  if (found < contrast.more.size() + contrast.less.size()) return {};
  return with_margin(value, std::sqrt(squared_margin));
}

std::string with_sign(const Estimate& difference) {
  if (std::isnan(difference.lower)) return fmt::format("{:+.3f}", difference.value);
  return fmt::format("{:+.3f} (95% interval {:+.3f} to {:+.3f})", difference.value,
                     difference.lower, difference.upper);
}

std::string difference_finding(const GroupContrast& contrast, const std::string& phase,
                               const ColumnStem& stem, const Estimate& difference) {
  return fmt::format("{}Between groups, {} less {}: {} differed by {}.",
                     phase.empty() ? "" : fmt::format("Phase {}. ", phase), listed(contrast.more),
                     listed(contrast.less), stem.meaning.empty() ? stem.name : stem.meaning,
                     with_sign(difference));
}

// For the chart of a sweep.
Measure difference_measure(const GroupContrast& contrast, const ColumnStem& stem) {
  return {.title = "Group difference in " + (stem.meaning.empty() ? stem.name : stem.meaning),
          .axis = "Difference between groups",
          .meaning = fmt::format("The value for {}, less that for {}.", listed(contrast.more),
                                 listed(contrast.less)),
          .no_effect = 0};
}

}  // namespace

Parameter group_contrasts_parameter() {
  return {.key = "procedure.group_contrasts",
          .accepts = kSection,
          .help =
              "Differences between groups of infants to report, each with a name and two groups. "
              "For example, age = [\"old\", \"young\"] reports the old group minus the young one, "
              "for mean looking and every contrast, preference and shift index. To average over "
              "several groups, give a list of them.",
          .holds = Holds::kNamedLists};
}

std::vector<GroupContrast> read_group_contrasts(const Parameters& parameters, const Design& design,
                                                const Inputs& inputs) {
  constexpr size_t kMostGroupContrasts = 100;
  const Settings& all = parameters["procedure.group_contrasts"];
  if (all.items.size() > kMostGroupContrasts)
    reject(all.where, "there may be at most {} contrasts between groups", kMostGroupContrasts);
  std::vector<GroupContrast> contrasts;
  for (const Settings& declared : all.items) {
    if (!declared.is(Settings::Kind::kList) || declared.items.size() != 2)
      reject(declared.where,
             "the contrast '{}' must be a list of two groups, such as [\"old\", \"young\"]; either "
             "may be a list of groups to average",
             declared.key);
    if (declared.key.empty() || is_among(mapped(design.groups, &Group::name), declared.key))
      reject(declared.where, "a contrast between groups needs a name that no group has");
    const GroupContrast contrast{declared.key, side_groups(declared.items[0], design, inputs),
                                 side_groups(declared.items[1], design, inputs)};
    std::vector<std::string> named = contrast.more;
    named.insert(named.end(), contrast.less.begin(), contrast.less.end());
    sort_distinct(named);
    if (named.size() < contrast.more.size() + contrast.less.size())
      reject(declared.where, "the contrast '{}' names a group twice", declared.key);
    contrasts.push_back(contrast);
  }
  return contrasts;
}

void summarise_group_contrast(const GroupContrast& contrast, const std::string& phase,
                              SummaryColumns& columns, PointSummary& summary) {
  Table table{"group_contrasts"};
  const SummaryColumns groups = columns;
  const ColumnStem* told = nullptr;  // what the last finding is about
  for (const SummaryColumns::Entry& entry : groups.entries()) {
    const ColumnStem& stem = groups.stem_of(entry);
    if (stem.group != contrast.more[0] || !is_compared(stem, entry)) continue;
    const std::optional<Estimate> difference = difference_in(contrast, groups, entry);
    if (!difference) continue;
    columns.add({contrast.name, stem.name, stem.meaning}, entry.variant, *difference,
                entry.prominence, difference_measure(contrast, stem));
    RowWriter row = table.add_row();
    if (!phase.empty()) row.text("phase", phase);
    row.text("contrast", contrast.name)
        .text("measure", stem.name + entry.variant)
        .interval("difference", *difference);
    if (std::isnan(difference->value)) continue;
    if (entry.variant.empty()) {
      told = &stem;
      summary.findings.push_back(difference_finding(contrast, phase, stem, *difference));
    }
    if (entry.variant == "_learnt" && told == &stem)
      summary.findings.back() +=
          fmt::format(" Beyond the control, the difference was {}.", with_sign(*difference));
  }
  if (table.rows() > 0) append_table(summary.tables, table);
}

}  // namespace deltalab::habituation
