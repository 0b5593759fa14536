#include "families/naming/idle_keys.h"

#include <algorithm>
#include <cmath>

#include "families/naming/forgetting.h"
#include "families/naming/model.h"
#include "families/naming/phases.h"
#include "lexicon/sources.h"

namespace deltalab::naming {
namespace {

std::vector<IdleRule> idle_vocabulary_keys(const ModelKind& kind, const Parameters& experiment) {
  const bool is_generated =
      experiment.is_explicit("vocabulary.synthetic") || experiment.is_explicit("vocabulary.grid");
  std::vector<IdleRule> rules = idle_vocabulary_file_keys(experiment);
  rules.push_back({is_generated && experiment["vocabulary.words"].text != "all",
                   {"vocabulary.words"},
                   "a synthetic or grid vocabulary is always learned whole"});
  rules.push_back({kind.binary_inputs,
                   {"vocabulary.synthetic.shared_value"},
                   fmt::format("model.kind \"{}\" knows only present and absent features; the "
                               "value changes nothing but the dissimilarities that are reported",
                               kind.about.name)});
  rules.push_back({experiment["vocabulary.synthetic.shared"].label() == "0",
                   {"vocabulary.synthetic.shared_value"},
                   "vocabulary.synthetic.shared is 0"});
  rules.push_back({!has_meanings(experiment) && !experiment.has("training.frequency"),
                   {"vocabulary.details"},
                   "it gives meanings only to vectors or similarities, and frequencies only to "
                   "training.frequency"});
  return rules;
}

// For [procedure] and [test], as one phase sees them.
std::vector<IdleRule> idle_phase_keys(const ModelKind& kind, const Parameters& phase) {
  std::vector<IdleRule> rules = idle_table_keys(
      "procedure", std::vector{phase["procedure.sets"], phase["procedure.heterogeneous_sets"],
                               phase["procedure.far_sets"], phase["procedure.file"]});
  if (kind.idle_keys != nullptr)
    for (const IdleRule& rule : kind.idle_keys(phase)) rules.push_back(rule);
  rules.push_back({phase["procedure.cycles"].integer == 1,
                   {"procedure.immediate_repeats"},
                   "there is only one cycle"});
  rules.push_back({std::isinf(forgetting_constant(phase)),
                   {"procedure.block_pause"},
                   "there is no test.forgetting"});
  // In a fit, the data have the blocks and the columns.
  if (phase.has("data.file")) return rules;
  rules.push_back(
      {phase["procedure.blocks"].text == "independent" &&
           phase.integer("procedure.familiarisation") == 0,
       {"procedure.block_pause"},
       "each block has its own copy of the network; set procedure.blocks = \"carry-over\""});
  rules.push_back({phase.text("procedure.kind") == "continuous" &&
                       phase.integer("procedure.familiarisation") == 0,
                   {"procedure.block_pause"},
                   "continuous naming has one block"});
  rules.push_back({phase.text("procedure.kind") != "list",
                   {"test.columns"},
                   "only a list, or people's data in a fit, has columns"});
  return rules;
}

// Where a phase would write the key: "phases.NAME.cycles", "phases.NAME.test.noise".
std::string key_in_phase(const PhaseParameters& phase, const std::string& key) {
  constexpr std::string_view kProcedure = "procedure.";
  return fmt::format("phases.{}.{}", phase.name,
                     key.starts_with(kProcedure) ? key.substr(kProcedure.size()) : key);
}

// The phases of a session, each with its own rules.
class PhaseRules {
 public:
  PhaseRules(const ModelKind& kind, const Parameters& experiment)
      : experiment_(experiment), phases_(read_phases(experiment)) {
    bool has_forgotten = false;
    for (const PhaseParameters& phase : phases_) {
      rules_.push_back(idle_phase_keys(kind, phase.parameters));
      rules_.back().push_back(
          {!has_forgotten, {"procedure.pause"}, "no earlier phase has test.forgetting"});
      has_forgotten |= std::isfinite(forgetting_constant(phase.parameters));
    }
  }

  // Why no phase heeds the experiment's own value of a key of [procedure] or [test], if none does.
  std::string why_unheeded(const std::string& key) const {
    const bool is_once = key == "procedure.ageing" || key == "procedure.familiarisation";
    std::string reason =
        is_once ? "the first phase has its own"
                : "every phase has its own, such as " + key_in_phase(phases_.back(), key);
    for (size_t index = 0; index < (is_once ? 1 : phases_.size()); ++index) {
      if (experiment_.is_explicit(key_in_phase(phases_[index], key))) continue;
      const bool is_dropped = experiment_.has(key) && !phases_[index].parameters.has(key);
      reason = is_dropped ? "no phase has a procedure that takes it" : why_idle(rules_[index], key);
      if (reason.empty()) break;
    }
    return reason;
  }

  std::string why_idle_in_training(const std::string& key) const {
    return why_idle(rules_[0], key);
  }

  bool any_ageing() const {
    return std::any_of(phases_.begin(), phases_.end(), [](const PhaseParameters& phase) {
      return phase.parameters.integer("procedure.ageing") > 0;
    });
  }

  // For the keys that phases give themselves.
  void add_own_rules(std::vector<IdleRule>& rules) const {
    for (size_t index = 0; index < phases_.size(); ++index) {
      for (IdleRule rule : rules_[index]) {
        for (std::string& key : rule.keys) key = key_in_phase(phases_[index], key);
        rules.push_back(std::move(rule));
      }
    }
  }

 private:
  const Parameters& experiment_;
  std::vector<PhaseParameters> phases_;
  std::vector<std::vector<IdleRule>> rules_;
};

// A key of [model] serves training, and the test unless [test] replaces it.
void add_model_rules(const ModelKind& kind, const Parameters& experiment, const Training& training,
                     const PhaseRules& phases, std::vector<IdleRule>& rules) {
  const bool trains = training.epochs > 0 || phases.any_ageing();
  for (const Parameter& parameter : kind.about.keys) {
    if (!parameter.key.starts_with("model.")) continue;
    const std::string at_test = "test" + parameter.key.substr(parameter.key.find('.'));
    if (find_parameter(kind.about.keys, at_test) == nullptr) continue;
    if (!experiment.has(at_test) && phases.why_unheeded(at_test).empty()) continue;
    const std::string reason = trains ? phases.why_idle_in_training(parameter.key)
                                      : "there is no training, and the test does not use it";
    rules.push_back({!reason.empty(), {parameter.key}, reason});
  }
}

}  // namespace

std::vector<IdleRule> idle_naming_keys(const ModelKind& kind, const Parameters& experiment) {
  const Training training = read_training(kind, experiment);
  std::vector<IdleRule> rules = idle_vocabulary_keys(kind, experiment);
  rules.push_back({!training.until_accurate,
                   {"training.max_epochs"},
                   experiment.is_explicit("training.epochs")
                       ? "training.epochs fixes the length of training"
                       : fmt::format("model.kind \"{}\" trains for a fixed number of epochs; set "
                                     "training.epochs, or training.until = \"accurate\"",
                                     kind.about.name)});
  rules.push_back({training.epochs < kStalledEpochs,
                   {"training.exclude_non_monotonic"},
                   fmt::format("training is too short to stall for {} epochs", kStalledEpochs)});

  const PhaseRules phases(kind, experiment);
  for (const Parameter& parameter : experiment.declared()) {
    const std::string& key = parameter.key;
    // The kind says which other keys [procedure] may have, whatever the phases do.
    if (!experiment.is_explicit(key) || key == "procedure.kind") continue;
    if (!key.starts_with("procedure.") && !key.starts_with("test.")) continue;
    const std::string reason = phases.why_unheeded(key);
    rules.push_back({!reason.empty(), {key}, reason});
  }
  phases.add_own_rules(rules);
  add_model_rules(kind, experiment, training, phases, rules);
  return rules;
}

}  // namespace deltalab::naming
