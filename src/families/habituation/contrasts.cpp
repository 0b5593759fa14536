#include "families/habituation/contrasts.h"

#include <algorithm>
#include <map>

#include "core/text.h"

namespace deltalab::habituation {
namespace {

constexpr size_t kMostContrasts = 100;

using Names = std::vector<std::string>;
using Places = std::vector<size_t>;

// Nothing unless the test has them all.
std::optional<Places> find_side(std::span<const TestItem> items, const Names& names) {
  Places places;
  for (const std::string& name : names) {
    const Places found = tests_called(items, name);
    if (found.empty()) return {};
    places.insert(places.end(), found.begin(), found.end());
  }
  return places;
}

std::optional<ShiftItems> find_shift(std::span<const TestItem> items, const Names& names,
                                     bool any_case) {
  Places places;
  for (const std::string& name : names) {
    const auto found = std::find_if(items.begin(), items.end(), [&](const TestItem& item) {
      return (any_case ? lower_case(item.name) : item.name) == name;
    });
    if (found == items.end()) return {};
    places.push_back(found - items.begin());
  }
  return ShiftItems{places[0], places[1], places[2]};
}

// A contrast's name becomes columns, beside these.
void check_name(const Settings& contrast, const char* noun) {
  const std::string& name = contrast.key;
  bool taken = name.empty() || name.starts_with("looking") || name.starts_with("shift_index") ||
               name.starts_with("index_") || name.starts_with("hidden_distance");
  for (const char* column : {"participant", "participants", "seed", "group", "tlearn_seed",
                             "trials", "presentations", "habituated"})
    taken = taken || name == column;
  for (const char* ending : {"_sd", "_lower", "_upper", "_untrained", "_learnt", "_positive"})
    taken = taken || name.ends_with(ending);
  if (taken)
    reject(contrast.where, "'{}' cannot name a {}, since the results use such a column", name,
           noun);
}

class ComparisonReader {
 public:
  ComparisonReader(std::span<const TestToCompare> tests, const std::string& file)
      : tests_(tests), file_(file) {
    for (const TestToCompare& test : tests)
      for (const TestItem& item : test.items) known_.insert(known_.end(), {item.name, item.phase});
    sort_distinct(known_);
  }

  void read() {
    for (const TestToCompare& test : tests_) {
      add_contrasts(test, false);
      add_contrasts(test, true);
      add_shift(test);
    }
    for (const auto& [identity, use] : uses_)
      if (!use.applies) reject(use.where, "no one group is tested on {}", use.items);
  }

 private:
  struct Use {
    SourcePosition where;
    std::string items;
    bool applies = false;
  };

  void note_use(const Settings& declared, const std::string& items, bool applies) {
    uses_.try_emplace(items + declared.to_toml(), Use{declared.where, items})
        .first->second.applies |= applies;
  }

  // One test item or a list of them.
  Names item_names(const Settings& value) const {
    Names names;
    for (const Settings& name : as_list(value)) {
      names.push_back(name.label());
      if (!is_among(known_, names.back()))
        reject(value.where, "{} has no test item '{}'{}", file_, names.back(),
               did_you_mean(names.back(), known_));
    }
    if (names.empty()) reject(value.where, "a list of test items must not be empty");
    return names;
  }

  void add_contrasts(const TestToCompare& test, bool are_preferences) {
    const char* noun = are_preferences ? "preference" : "contrast";
    const Settings& all = (*test.parameters)[fmt::format("procedure.{}s", noun)];
    if (all.items.size() > kMostContrasts)
      reject(all.where, "there may be at most {}", counted(kMostContrasts, noun));
    for (const Settings& declared : all.items) {
      check_name(declared, noun);
      if (are_preferences &&
          (*test.parameters)["procedure.contrasts"].entry(declared.key) != nullptr)
        reject(declared.where, "'{}' names both a contrast and a preference", declared.key);
      if (!declared.is(Settings::Kind::kList) || declared.items.size() != 2)
        reject(declared.where,
               "the {} '{}' must be a list of two, such as [\"N\", \"C\"] for {}; either may be a "
               "list of items to average",
               noun, declared.key, are_preferences ? "N / (N + C)" : "N minus C");
      const auto more = find_side(test.items, item_names(declared.items[0]));
      const auto less = find_side(test.items, item_names(declared.items[1]));
      if (more && less)
        test.comparisons->contrasts.push_back({declared.key, *more, *less, are_preferences});
      note_use(declared, fmt::format("all the items of the {} '{}'", noun, declared.key),
               more && less);
    }
  }

  void add_shift(const TestToCompare& test) {
    std::optional<ShiftItems>& shift = test.comparisons->shift;
    const Settings& declared = (*test.parameters)["procedure.shift_items"];
    if (!declared.given()) {
      shift = find_shift(test.items, {"correlated", "uncorrelated", "novel"}, true);
      if (!shift) shift = find_shift(test.items, {"c", "u", "n"}, true);
      return;
    }
    if (declared.items.size() != 3)
      reject(declared.where,
             "procedure.shift_items must name three test items: the correlated, the "
             "uncorrelated and the novel one");
    shift = find_shift(test.items, item_names(declared), false);
    note_use(declared, "all three of procedure.shift_items", shift.has_value());
  }

  std::span<const TestToCompare> tests_;
  const std::string& file_;
  Names known_;
  std::map<std::string, Use> uses_;
};

}  // namespace

double mean_at(std::span<const float> looking, std::span<const size_t> places) {
  Average average;
  for (const size_t place : places) average.add(looking[place]);
  return average.mean();
}

double Contrast::of(std::span<const float> looking) const {
  const double first = mean_at(looking, more);
  const double second = mean_at(looking, less);
  if (!is_preference) return first - second;
  return first >= 0 && second >= 0 && first + second > 0 ? first / (first + second) : kMissing;
}

std::vector<Parameter> comparison_parameters() {
  return {
      {.key = "procedure.contrasts",
       .accepts = kSection,
       .help = "Differences in looking time to report, each with a name and two test items. For "
               "example, novelty = [\"N\", \"C\"] reports looking at item N minus looking at item "
               "C. To average over several items, give a list of them, or what their column "
               "\"phase\" says.",
       .label = "Contrasts",
       .holds = Holds::kNamedLists},
      {.key = "procedure.preferences",
       .accepts = kSection,
       .help = "Preference scores to report, each with a name and two test items (or groups of "
               "items, as for contrasts). For example, novelty = [\"N\", \"C\"] reports looking at "
               "N as a proportion of looking at both N and C, so 0.5 means no preference.",
       .holds = Holds::kNamedLists},
      {.key = "procedure.shift_items",
       .accepts = kTextList,
       .help =
           "The correlated (C), uncorrelated (U) and novel (N) test items, in that order, for the "
           "shift index (U - C) / (N - C). The index is near 0 if infants notice only new "
           "features, and near 1 if they also notice new combinations of familiar ones. If left "
           "out, items called C, U and N, or correlated, uncorrelated and novel, are used."},
  };
}

void read_comparisons(std::span<const TestToCompare> tests, const std::string& file) {
  ComparisonReader(tests, file).read();
}

}  // namespace deltalab::habituation
