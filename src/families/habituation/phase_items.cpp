#include "families/habituation/phase_items.h"

#include <map>

#include "core/text.h"

namespace deltalab::habituation {
namespace {

void add_test(const Item& item, uint32_t place, size_t list, PhaseItems& chosen) {
  constexpr size_t kMostTestItems = 1'000;
  std::vector<TestItem>& tests = chosen.tests;
  const size_t slot = std::find_if(tests.begin(), tests.end(),
                                   [&](const TestItem& test) { return test.name == item.name; }) -
                      tests.begin();
  if (slot == kMostTestItems)
    reject(item.where, "a group may have at most {}", counted(kMostTestItems, "test item"));
  if (slot == tests.size()) {
    tests.push_back({item.name, item.phase});
    for (ItemList& each : chosen.lists) each.test.push_back(kNoItem);
  }
  if (std::exchange(chosen.lists[list].test[slot], place) != kNoItem)
    reject(item.where, "there is already a test item '{}'; each needs its own name", item.name);
}

}  // namespace

std::vector<size_t> tests_called(std::span<const TestItem> tests, const std::string& name) {
  std::vector<size_t> places;
  for (size_t place = 0; place < tests.size(); ++place) {
    if (tests[place].name == name) return {place};
    if (lower_case(tests[place].phase) == lower_case(name)) places.push_back(place);
  }
  return places;
}

std::vector<Parameter> item_choice_parameters() {
  return {
      {.key = "procedure.familiarise_with",
       .accepts = kText | kTextList,
       .help = "Which stimuli infants are familiarised with, by what their column \"phase\" says, "
               "such as \"cat\". If left out, those marked familiarisation are used, except that a "
               "named phase uses any that are marked with its own name."},
      {.key = "procedure.test_with",
       .accepts = kText | kTextList,
       .help =
           "Which stimuli infants are tested on, by what their column \"phase\" says, such as "
           "\"dog\". An empty list, [], means no test. If left out, those marked test are used."}};
}

ItemChooser::ItemChooser(const Stimuli& stimuli, Inputs& inputs)
    : stimuli_(stimuli), inputs_(inputs) {
  for (const Item& item : stimuli.items) known_.push_back(key_of(item.phase));
  sort_distinct(known_);
}

std::string ItemChooser::key_of(const std::string& phase) const {
  const std::string key = canonical_spelling(inputs_.fold(phase));
  return key == "habituation" ? "familiarisation" : key;
}

std::set<std::string> ItemChooser::chosen_by(const Settings& names, const std::string& otherwise) {
  if (!names.given()) return {otherwise};
  is_chosen_by_user_ = true;
  std::set<std::string> keys;
  for (const Settings& name : as_list(names)) {
    const std::string key = key_of(name.text);
    if (!is_among(known_, key))
      reject(names.where, "no row of {} has the phase '{}'; its phases are {}",
             stimuli_.origin.file, name.text, listed(known_));
    keys.insert(key);
    used_.insert(key);
  }
  return keys;
}

PhaseItems ItemChooser::choose(const PhaseParameters& phase, std::span<const Item> items,
                               std::span<const std::string> lists) {
  const std::string own = key_of(phase.name);
  is_chosen_by_user_ = is_chosen_by_user_ || !own.empty();
  const Settings& familiarise_with = phase.parameters["procedure.familiarise_with"];
  if (!familiarise_with.given()) used_.insert(own);
  const std::set<std::string> learnt =
      chosen_by(familiarise_with, is_among(known_, own) ? own : "familiarisation");
  const std::set<std::string> tested = chosen_by(phase.parameters["procedure.test_with"], "test");

  PhaseItems chosen{.lists = std::vector<ItemList>(lists.size())};
  const std::vector<std::string> list_keys = mapped(lists, inputs_.fold);
  for (uint32_t place = 0; place < items.size(); ++place) {
    const std::string key = key_of(items[place].phase);
    const std::string own_list = inputs_.fold(items[place].list);
    for (size_t list = 0; list < lists.size(); ++list) {
      if (!own_list.empty() && own_list != list_keys[list]) continue;
      if (learnt.contains(key)) chosen.lists[list].familiarisation.push_back(place);
      if (tested.contains(key)) add_test(items[place], place, list, chosen);
    }
  }
  return chosen;
}

void ItemChooser::check_unused_rows() const {
  std::vector<std::string> used(used_.begin(), used_.end());
  std::erase(used, "");
  std::map<std::string, std::vector<const Item*>> unused;
  for (const Item& item : stimuli_.items) {
    const std::string key = key_of(item.phase);
    if (used_.contains(key)) continue;
    if (!is_chosen_by_user_)
      reject(item.where,
             "the phase must be familiarisation or test, not '{}'. Other names are for "
             "procedure.familiarise_with, procedure.test_with and [phases]",
             item.phase);
    unused[key].push_back(&item);
  }
  for (const auto& [key, rows] : unused) {
    const std::string hint = did_you_mean(key, used, 1);
    const std::string message =
        fmt::format("nothing uses the phase '{}', so {} never shown{}", rows[0]->phase,
                    counted(rows.size(), "row") + (rows.size() == 1 ? " is" : " are"), hint);
    hint.empty() ? inputs_.note(located(rows[0]->where, message))
                 : inputs_.warn(located(rows[0]->where, message));
  }
}

}  // namespace deltalab::habituation
