#include "families/habituation/methods.h"

#include "core/text.h"
#include "families/habituation/scoped_keys.h"

namespace deltalab::habituation {
namespace {

void describe_length(const StatedValues& stated, const std::string& subject, Methods& methods) {
  if (stated.has("procedure.presentations"))
    methods.say("{} lasted {}, in {} order.", subject,
                stated.count("procedure.presentations", "presentation"), stated["procedure.order"]);
  else if (stated.has("procedure.criterion.window"))
    methods.say(
        "{}, in {} order and with {} a trial, went on until the looking in a {} "
        "window of {} fell below {} of that in the {} window, or for at most {}.",
        subject, stated["procedure.order"],
        stated.count("procedure.presentations_per_trial", "presentation"),
        stated["procedure.criterion.windows"], stated.count("procedure.criterion.window", "trial"),
        stated["procedure.criterion.ratio"], stated["procedure.criterion.baseline"],
        stated.count("procedure.criterion.max_trials", "trial"));
}

void describe_familiarisation(StatedValues stated, bool is_order_given, const std::string& subject,
                              Methods& methods) {
  if (stated.is_varied("procedure.pairs") && !is_order_given)
    stated.swept.emplace_back("procedure.order");
  describe_length(stated, subject, methods);
  if (stated.has("procedure.presentations") &&
      stated.differs_from("procedure.presentations_per_trial", "1"))
    methods.say("An item's trial was {}.",
                stated.count("procedure.presentations_per_trial", "presentation"));
  if (stated.has("procedure.familiarise_with"))
    methods.say("Its items were those marked {}.", stated["procedure.familiarise_with"]);
  if (stated.differs_from("procedure.sample", "all"))
    methods.say("Each infant got a random sample of {}.", stated.count("procedure.sample", "item"));
  if (stated.differs_from("procedure.pairs", "false"))
    methods.say("Items were shown in pairs{}.",
                stated.is_varied("procedure.pairs") ? ", or singly" : "");
}

void describe_phases(const Parameters& group, const std::vector<std::string>& swept,
                     const std::string& whose, Methods& methods) {
  for (const auto& [name, own] : phase_parameters(group)) {
    const bool is_order_given = own.is_explicit("procedure.order");
    if (name.empty())
      describe_familiarisation({own.resolved(), swept}, is_order_given, "Familiarisation" + whose,
                               methods);
    else
      describe_familiarisation(
          {own.resolved(),
           swept_within(swept, *group["phases"].entry(name), "phases." + name + ".", "procedure.")},
          is_order_given, fmt::format("The phase '{}'{}", name, whose), methods);
  }
}

bool has_own_procedure(const Settings& group) {
  return group.entry("procedure") != nullptr || group.entry("phases") != nullptr;
}

void describe_procedures(const Parameters& experiment, const std::vector<std::string>& swept,
                         Methods& methods) {
  const std::vector<Settings>& groups = experiment["groups"].items;
  const bool is_shared = experiment.has("procedure.presentations") || experiment.has("phases") ||
                         experiment.is_explicit("procedure.criterion");
  // A lone entry of [groups] leaves other groups, which the stimuli name.
  if (is_shared &&
      (groups.size() < 2 || !std::all_of(groups.begin(), groups.end(), has_own_procedure)))
    describe_phases(experiment, swept, "", methods);
  for (const Settings& group : groups)
    if (has_own_procedure(group))
      describe_phases(group_parameters(experiment, group),
                      swept_within(swept, group, "groups." + group.key + ".", ""),
                      fmt::format(" of the group '{}'", group.key), methods);
}

void describe_model(const ModelUsed& model, const std::vector<std::string>& swept,
                    Methods& methods) {
  const Parameters& parameters = *model.parameters;
  StatedValues stated{parameters.resolved(), swept};
  std::vector<std::string> sentences;
  for (const Settings& group : parameters["groups"].items) {
    std::vector<std::string> values;
    for (const auto& [key, value] : leaves_of(group)) {
      const Parameter* declared = find_parameter(model.kind->about.keys, key);
      if (declared == nullptr) continue;
      stated.swept.push_back(key);
      const bool is_swept = is_among(swept, fmt::format("groups.{}.{}", group.key, key));
      values.push_back(fmt::format("{} was {}", key, is_swept ? "[varied]" : value->label()));
    }
    if (!values.empty())
      sentences.push_back(fmt::format("In the group '{}', {}.", group.key, listed(values)));
  }
  const ModelKind& kind = *model.kind;
  if (kind.describe != nullptr)
    kind.describe(stated, methods);
  else
    methods.say("Infants were simulated with the model '{}' ({}).", kind.about.name,
                kind.about.citation);
  methods.sentences.insert(methods.sentences.end(), sentences.begin(), sentences.end());
}

}  // namespace

void describe_experiment(std::span<const ModelUsed> models, const std::vector<std::string>& swept,
                         Methods& methods) {
  bool learns = false;
  for (const ModelUsed& model : models) {
    describe_model(model, swept, methods);
    learns = learns || model.kind->learns;
  }
  const StatedValues stated{models[0].parameters->resolved(), swept};
  methods.say("The stimuli were those in {}.", stated.file("stimuli.file"));
  if (stated.has("stimuli.looking"))
    methods.say("Only the features {} counted as looking.", stated["stimuli.looking"]);
  if (stated.has("stimuli.list")) methods.say("A group's infants got its lists in turn.");
  if (learns) describe_procedures(*models[0].parameters, swept, methods);
  if (models.size() > 1 && stated["procedure.same_order"] == "true")
    methods.say("Every model's infants saw the same items in the same order.");
  methods.say(
      "{} shown without learning{}.",
      stated.has("phases") ? "After each phase the test items were" : "The test items were then",
      stated.has("procedure.earlier")
          ? fmt::format(", and also after {}, to stand for a younger age",
                        stated.count("procedure.earlier", "presentation"))
          : "");
  if (stated.has("procedure.preferences"))
    methods.say("A preference was each infant's looking at one item as a share of that at both.");
}

}  // namespace deltalab::habituation
