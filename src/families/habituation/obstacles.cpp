#include "families/habituation/obstacles.h"

#include <algorithm>
#include <set>

#include "core/text.h"

namespace deltalab::habituation {
namespace {

// Empty if every item can be shown. Rows with the same features are one item.
std::string unshown_items(const GroupSetup& setup) {
  const Procedure& procedure = setup.procedure;
  const std::vector<Item>& items = setup.group.familiarisation;
  const int64_t length = procedure.presentations_per_trial;
  const size_t trials = (procedure.presentations + length - 1) / length;
  if (trials == 0 || trials >= items.size()) return "";
  std::set<std::vector<float>> distinct;
  std::vector<std::string> too_late;
  for (size_t row = 0; row < items.size(); ++row)
    if (distinct.insert(items[row].units).second && row >= trials)
      too_late.push_back(items[row].name);

  const bool in_sequence = procedure.order == Order::kSequential;
  if (in_sequence ? too_late.empty() : trials >= distinct.size()) return "";
  const std::string of_all =
      fmt::format("of the {}{}", counted(distinct.size(), "familiarisation item"),
                  setup.group.name.empty() ? "" : " of the group " + setup.group.name);
  const std::string fact =
      in_sequence ? fmt::format("{} {} {} never shown ({})", too_late.size(), of_all,
                                too_late.size() == 1 ? "is" : "are", listed(too_late, "and", 10))
                  : fmt::format("Each infant is never shown at least {} {}",
                                distinct.size() - trials, of_all);
  if (procedure.criterion)
    return fmt::format("{}: procedure.criterion.max_trials is only {}.", fact, trials);
  return fmt::format(
      "{}: procedure.presentations = {} makes only {}, with procedure.presentations_per_trial = "
      "{}. "
      "A trial for each row takes {}.",
      fact, procedure.presentations, counted(trials, "trial"), length,
      counted(length * items.size(), "presentation"));
}

std::vector<IdleRule> idle_procedure_keys(const Parameters& parameters,
                                          std::span<const GroupSetup> setups) {
  const Procedure& procedure = setups[0].procedure;
  size_t most_items = 0;
  for (const GroupSetup& setup : setups)
    most_items = std::max(most_items, setup.group.familiarisation.size());
  const std::vector<Settings>& listed_checkpoints = parameters["procedure.checkpoints"].items;
  const bool all_too_late = std::all_of(
      listed_checkpoints.begin(), listed_checkpoints.end(),
      [&](const Settings& checkpoint) { return checkpoint.integer > procedure.presentations; });
  const Criterion criterion = procedure.criterion.value_or(Criterion());
  return {
      {!setups[0].kind.learns,
       {"procedure.criterion", "procedure.earlier", "procedure.checkpoints"},
       fmt::format("the {} model learns nothing", setups[0].kind.about.name)},
      {most_items == 0,
       {"procedure.presentations", "procedure.presentations_per_trial", "procedure.order"},
       "there are no familiarisation items"},
      {procedure.presentations == 0,
       {"procedure.presentations_per_trial", "procedure.order", "procedure.checkpoints"},
       "there are no presentations"},
      {most_items == 1, {"procedure.order"}, "there is only one familiarisation item"},
      {!listed_checkpoints.empty() && all_too_late,
       {"procedure.checkpoints"},
       "all of them come after familiarisation has ended"},
      {criterion.window == 1,
       {"procedure.criterion.windows", "procedure.criterion.overlap"},
       "a window is only one trial"},
      {criterion.fixed_windows, {"procedure.criterion.overlap"}, "fixed windows never overlap"}};
}

}  // namespace

std::vector<std::string> procedure_obstacles(const GroupSetup& setup) {
  if (!setup.kind.learns) return {};
  std::vector<std::string> warnings{unshown_items(setup),
                                    setup.model.learning_obstacle(setup.procedure.presentations)};
  std::erase(warnings, "");
  return warnings;
}

std::vector<IdleRule> idle_habituation_keys(const Parameters& parameters,
                                            std::span<const GroupSetup> setups,
                                            const Table& coding) {
  std::vector<IdleRule> rules = idle_procedure_keys(parameters, setups);
  const auto add = [&](const std::vector<IdleRule>& more) {
    rules.insert(rules.end(), more.begin(), more.end());
  };
  add(idle_table_keys("stimuli", std::vector{parameters["stimuli.file"]}));
  add(setups[0].model.idle_keys(parameters, setups[0].procedure.presentations));
  if (!setups[0].kind.learns) return rules;

  const std::vector<std::string>& kinds = coding.require("kind").levels;
  const std::vector<Settings>& categorical = parameters["stimuli.categorical"].items;
  Table features;  // to find a feature by name, as the file's columns are found
  for (const std::string& name : coding.require("feature").levels)
    features.columns.push_back({name});
  const auto is_feature = [&](const Settings& name) { return features.find(name.text) != nullptr; };
  add({{!categorical.empty() && std::none_of(categorical.begin(), categorical.end(), is_feature),
        {"stimuli.categorical"},
        "none of those columns is a feature"},

       {std::count(kinds.begin(), kinds.end(), "continuous") == 0,
        {"stimuli.scale"},
        "every feature is binary or categorical"}});
  return rules;
}

}  // namespace deltalab::habituation
