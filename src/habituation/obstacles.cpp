#include "habituation/obstacles.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "tlearn/learning_keys.h"
#include "tlearn/obstacles.h"

namespace deltalab::habituation {
namespace {

// Empty if every item can be shown. Rows with the same features are one item.
std::string unshown_items(const Arm& arm) {
  const Procedure& procedure = arm.procedure;
  const std::vector<Item>& items = arm.group.familiarisation;
  const int64_t length = procedure.presentations_per_trial;
  const size_t trials = (procedure.presentations + length - 1) / length;
  if (trials == 0 || trials >= items.size()) return "";
  std::set<std::vector<float>> distinct;
  std::vector<std::string> too_late;
  for (size_t row = 0; row < items.size(); ++row)
    if (distinct.insert(items[row].units).second && row >= trials)
      too_late.push_back(items[row].name);

  const bool in_sequence = procedure.order == tlearn::Order::kSequential;
  if (in_sequence ? too_late.empty() : trials >= distinct.size()) return "";
  const std::string of_all =
      fmt::format("of the {}{}", counted(distinct.size(), "familiarisation item"),
                  arm.group.name.empty() ? "" : " of the group " + arm.group.name);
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

std::vector<IdleRule> idle_procedure_keys(const Parameters& parameters, std::span<const Arm> arms) {
  const Procedure& procedure = arms[0].procedure;
  size_t most_items = 0;
  for (const Arm& arm : arms) most_items = std::max(most_items, arm.group.familiarisation.size());
  const std::vector<Settings>& listed_checkpoints = parameters["procedure.checkpoints"].items;
  const bool all_too_late = std::all_of(
      listed_checkpoints.begin(), listed_checkpoints.end(),
      [&](const Settings& checkpoint) { return checkpoint.integer > procedure.presentations; });
  const Criterion criterion = procedure.criterion.value_or(Criterion());
  return {
      {arms[0].model.network() == nullptr,
       {"procedure.criterion", "procedure.earlier", "procedure.checkpoints"},
       "the threshold model learns nothing"},
      {most_items == 0,
       {"procedure.presentations", "procedure.presentations_per_trial", "procedure.order"},
       "there are no familiarisation items"},
      {procedure.presentations == 0,
       {"procedure.presentations_per_trial", "procedure.order", "procedure.checkpoints",
        "model.learning_rate", "model.momentum", "model.rule", "model.update_every"},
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

bool is_trained(const Arm& arm) {
  const tlearn::Simulator* network = arm.model.network();
  return network != nullptr && network->regime().learning.rate > 0 &&
         network->regime().learning.update_every <= arm.procedure.presentations;
}

std::vector<std::string> procedure_obstacles(const Arm& arm) {
  const tlearn::Simulator* network = arm.model.network();
  if (network == nullptr) return {};
  std::vector<std::string> warnings;
  if (std::string warning = unshown_items(arm); !warning.empty())
    warnings.push_back(std::move(warning));
  if (tlearn::ends_before_update(network->regime(), arm.procedure.presentations))
    warnings.emplace_back(
        "Nothing was learnt: familiarisation ends before model.update_every is reached.");
  return warnings;
}

std::vector<IdleRule> idle_habituation_keys(const Parameters& parameters, std::span<const Arm> arms,
                                            const Table& coding) {
  std::vector<IdleRule> rules = idle_procedure_keys(parameters, arms);
  const auto add = [&](const std::vector<IdleRule>& more) {
    rules.insert(rules.end(), more.begin(), more.end());
  };
  add(idle_table_keys("stimuli", std::vector{parameters["stimuli.file"]}));
  const tlearn::Simulator* network = arms[0].model.network();
  if (network == nullptr) return rules;
  const std::vector<std::string>& kinds = coding.require("kind").levels;
  const std::vector<Settings>& categorical = parameters["stimuli.categorical"].items;
  Table features;  // to find a feature by name, as the file's columns are found
  for (const std::string& name : coding.require("feature").levels)
    features.columns.push_back({name});
  const auto is_feature = [&](const Settings& name) { return features.find(name.text) != nullptr; };
  add({{!categorical.empty() && std::none_of(categorical.begin(), categorical.end(), is_feature),
        {"stimuli.categorical"},
        "none of those columns is a feature"},
       tlearn::idle_without_learning_rate(parameters),
       {std::count(kinds.begin(), kinds.end(), "continuous") == 0,
        {"stimuli.scale"},
        "every feature is binary or categorical"}});
  add(tlearn::idle_for_network(
      *network, {.cross_entropy = {"model.rule"}, .bias_offset = {"model.bias_offset"}}));
  return rules;
}

}  // namespace deltalab::habituation
