#include "core/lists.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/obstacles.h"
#include "families/tlearn/phase_keys.h"
#include "families/tlearn/project.h"

namespace deltalab::tlearn {
namespace {

std::vector<IdleRule> idle_in_phase(const Phase& phase, const Parameters& parameters) {
  const bool trains = phase.sweeps > 0;
  std::vector<IdleRule> rules{
      {!trains,
       {"model.learning_rate", "model.momentum", "model.rule", "model.update_every",
        "model.teacher_forcing", "training.order", "training.log_every", "training.stop_below",
        "training.test_every", "training.reset_every"},
       "training.sweeps is 0"},
      {!trains && phase.simulator.regime().learning.rtrl,
       {"model.algorithm"},
       "training.sweeps is 0"},
      idle_without_learning_rate(parameters),
      {phase.training->patterns.count == 1,
       {"training.order"},
       "there is only one training pattern"},
      {phase.log_every > phase.sweeps,
       {"training.log_every", "training.stop_below"},
       "training ends before the first point of the error curve"},
      {!phase.test.has_targets, {"test.tolerance"}, "the test has no targets"},
      {!parameters.has("test.labels"), {"test.label_order"}, "test.labels is not given"},
      {phase.lesion.is_empty(), {"lesion.share"}, "no node or connection is named"},
      {parameters.number("lesion.share") == 0,
       {"lesion.nodes", "lesion.connections"},
       "lesion.share is 0"}};
  for (IdleRule& rule : idle_for_network(
           phase.simulator, {.teacher_forcing = {"model.teacher_forcing"},
                             .resets = {"training.reset", "training.reset_every", "test.reset"},
                             .cross_entropy = {"model.rule"},
                             .bias_offset = {"model.bias_offset"}}))
    rules.push_back(std::move(rule));
  return rules;
}

// A phase's own key is idle if it is so there, and the experiment's if it is so, or is replaced, in
// every phase.
std::vector<IdleRule> idle_across_phases(const Project& project, const Parameters& experiment) {
  const std::vector<PhaseParameters> phases = read_phases(experiment);
  std::vector<std::vector<IdleRule>> own;
  own.reserve(phases.size());
  for (size_t index = 0; index < phases.size(); ++index)
    own.push_back(idle_in_phase(project.phases[index], phases[index].parameters));
  if (!project.has_phases()) return own[0];

  std::vector<IdleRule> rules;
  for (const Parameter& parameter : experiment.declared()) {
    const std::string& key = parameter.key;
    const std::string name = name_in_phase(key);
    IdleRule shared{
        true,
        {key},
        fmt::format("every phase has its own, such as phases.{}.{}", phases.back().name, name)};
    for (size_t index = 0; index < phases.size(); ++index) {
      const std::string why = why_idle(own[index], key);
      if (experiment["phases"].items[index].find(name) != nullptr) {
        rules.push_back(
            {!why.empty(), {fmt::format("phases.{}.{}", phases[index].name, name)}, why});
      } else if (phases[index].parameters.is_explicit(key)) {
        shared.holds = shared.holds && !why.empty();
        shared.because = why;
      }
    }
    rules.push_back(std::move(shared));
  }
  return rules;
}

std::vector<IdleRule> idle_file_keys(const Parameters& experiment) {
  std::vector<Settings> files;
  for (const PhaseParameters& phase : read_phases(experiment))
    for (const char* key : {"training.data", "test.data", "test.labels", "model.symbols",
                            "model.node_names", "model.weights"})
      files.push_back(phase.parameters[key]);
  return idle_table_keys("training", files);
}

}  // namespace

std::vector<IdleRule> idle_project_keys(const Project& project, const Parameters& parameters) {
  const bool is_loaded = project.starting_weights != nullptr;
  const bool draws_order = project.any_phase([](const Phase& phase) {
    return phase.sweeps > 0 && phase.order != Order::kSequential &&
           phase.training->patterns.count > 1;
  });
  const bool draws_lesion =
      project.any_phase([](const Phase& phase) { return phase.lesion.is_random(); });
  std::vector<IdleRule> rules{
      {is_loaded,
       {"model.weight_limit", "model.bias_offset"},
       "model.weights gives the starting weights"},
      {is_loaded && !draws_order,
       {"model.generator"},
       "model.weights gives the starting weights, and no order is drawn"},
      {is_loaded && project.starting_weights->are_shared() && !draws_order && !draws_lesion &&
           parameters.integer("participants") > 1,
       {"participants"},
       "all start from model.weights and nothing after that is random, so all are the same"}};
  for (const auto& more : {idle_across_phases(project, parameters), idle_file_keys(parameters)})
    rules.insert(rules.end(), more.begin(), more.end());
  return rules;
}

}  // namespace deltalab::tlearn
