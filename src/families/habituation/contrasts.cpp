#include "families/habituation/contrasts.h"

#include <algorithm>

#include "core/text.h"

namespace deltalab::habituation {
namespace {

constexpr size_t kMostContrasts = 100;

using Names = std::vector<std::string>;

// Nothing unless the group has them all.
std::optional<std::vector<size_t>> find_items(const Group& group, const Names& names,
                                              bool any_case = false) {
  std::vector<size_t> places;
  for (const std::string& name : names) {
    const auto found = std::find_if(group.test.begin(), group.test.end(), [&](const Item& item) {
      return (any_case ? lower_case(item.name) : item.name) == name;
    });
    if (found == group.test.end()) return {};
    places.push_back(found - group.test.begin());
  }
  return places;
}

// One test item or a list of them.
Names item_names(const Settings& value, const Stimuli& stimuli) {
  Names known;
  for (const Group& group : stimuli.groups)
    for (const Item& item : group.test) known.push_back(item.name);
  Names names;
  for (const Settings& name : value.is(Settings::Kind::kList) ? value.items : std::vector{value}) {
    names.push_back(name.label());
    if (std::find(known.begin(), known.end(), names.back()) == known.end())
      reject(value.where, "{} has no test item '{}'{}", stimuli.origin.file, names.back(),
             did_you_mean(names.back(), known));
  }
  if (names.empty()) reject(value.where, "a list of test items must not be empty");
  return names;
}

// A contrast's name becomes columns, beside these.
void check_name(const Settings& contrast) {
  const std::string& name = contrast.key;
  bool taken = name.empty() || name.starts_with("looking") || name.starts_with("shift_index") ||
               name.starts_with("index_") || name.starts_with("hidden_distance");
  for (const char* column : {"participant", "participants", "seed", "group", "tlearn_seed",
                             "trials", "presentations", "habituated"})
    taken = taken || name == column;
  for (const char* ending : {"_sd", "_lower", "_upper", "_untrained", "_learnt", "_positive"})
    taken = taken || name.ends_with(ending);
  if (taken)
    reject(contrast.where, "'{}' cannot name a contrast, since the results use such a column",
           name);
}

void add_contrast(const Settings& declared, const Stimuli& stimuli,
                  std::vector<Comparisons>& comparisons) {
  check_name(declared);
  if (!declared.is(Settings::Kind::kList) || declared.items.size() != 2)
    reject(declared.where,
           "the contrast '{}' must be a list of two, such as [\"N\", \"C\"] for N "
           "minus C; either may be a list of items to average",
           declared.key);
  const Names more = item_names(declared.items[0], stimuli);
  const Names less = item_names(declared.items[1], stimuli);
  bool applies = false;
  for (size_t group = 0; group < stimuli.groups.size(); ++group) {
    const auto first = find_items(stimuli.groups[group], more);
    const auto second = find_items(stimuli.groups[group], less);
    if (!first || !second) continue;
    comparisons[group].contrasts.push_back({declared.key, *first, *second});
    applies = true;
  }
  if (!applies)
    reject(declared.where, "no one group is tested on all the items of the contrast '{}'",
           declared.key);
}

void add_shift_items(const Settings& declared, const Stimuli& stimuli,
                     std::vector<Comparisons>& comparisons) {
  std::vector<Names> candidates{{"c", "u", "n"}, {"correlated", "uncorrelated", "novel"}};
  if (declared.given() && declared.items.size() != 3)
    reject(declared.where,
           "procedure.shift_items must name three test items: the correlated, the "
           "uncorrelated and the novel one");
  if (declared.given()) candidates = {item_names(declared, stimuli)};
  bool applies = false;
  for (size_t group = 0; group < stimuli.groups.size(); ++group) {
    for (const Names& names : candidates) {
      const auto places = find_items(stimuli.groups[group], names, !declared.given());
      if (!places) continue;
      comparisons[group].shift = {(*places)[0], (*places)[1], (*places)[2]};
      applies = true;
    }
  }
  if (declared.given() && !applies)
    reject(declared.where, "no one group is tested on all three of procedure.shift_items");
}

double mean_at(std::span<const float> looking, const std::vector<size_t>& items) {
  double sum = 0;
  for (const size_t item : items) sum += looking[item];
  return sum / items.size();
}

}  // namespace

double Contrast::of(std::span<const float> looking) const {
  return mean_at(looking, more) - mean_at(looking, less);
}

std::vector<Parameter> comparison_parameters() {
  return {
      {.key = "procedure.contrasts",
       .accepts = kSection,
       .help = "Differences in looking to report: novelty = [\"N\", \"C\"] is N minus C. Either "
               "side may be a list of test items, which are averaged."},
      {.key = "procedure.shift_items",
       .accepts = kTextList,
       .help =
           "The correlated, uncorrelated and novel test items, for the shift index "
           "(U - C) / (N - C). Unset: those named C, U and N, or by those three words, if any."},
  };
}

std::vector<Comparisons> read_comparisons(const Parameters& parameters, const Stimuli& stimuli) {
  std::vector<Comparisons> comparisons(stimuli.groups.size());
  const Settings& contrasts = parameters["procedure.contrasts"];
  if (contrasts.items.size() > kMostContrasts)
    reject(contrasts.where, "there may be at most {}", counted(kMostContrasts, "contrast"));
  for (const Settings& contrast : contrasts.items) add_contrast(contrast, stimuli, comparisons);
  add_shift_items(parameters["procedure.shift_items"], stimuli, comparisons);
  return comparisons;
}

}  // namespace deltalab::habituation
