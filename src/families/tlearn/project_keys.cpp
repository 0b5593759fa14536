#include "core/simulation.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/obstacles.h"
#include "families/tlearn/project.h"

namespace deltalab::tlearn {
namespace {

std::vector<Parameter> model_parameters() {
  std::vector<Parameter> declared{
      {.key = "model.kind",

       .help = "A network and its patterns, given as tlearn's files."},
      {.key = "model.project",
       .accepts = kFile,
       .help = "What the files' names share: \"xor\" for xor.cf, xor.data and xor.teach."},
      {.key = "model.weights",
       .accepts = kFile,
       .help = "A .wts file that every participant starts from. Unset: each draws its own."},
      {.key = "model.algorithm",
       .choices = {"backprop", "bptt", "rtrl"},
       .fallback = "backprop",
       .help = "Backpropagation, backpropagation through time, or real-time recurrent learning."},
      {.key = "model.copies",
       .accepts = kInteger,
       .range = {2, kMostCopies},
       .fallback = 3,
       .only_when = {"model.algorithm", {"bptt"}},
       .help = "The time steps that the network is unrolled over."},
      {.key = "model.teacher_forcing",
       .accepts = kBoolean,
       .fallback = false,
       .help = "In training, nodes that an output node feeds get its target in place of its "
               "activation."},
  };
  declare(declared, learning_parameters(0.1, 0));
  return declared;
}

std::vector<Parameter> training_parameters() {
  return {
      {.key = "training.sweeps",
       .accepts = kInteger,
       .range = {0, kMostSweeps},
       .fallback = 1000,
       .help = "Patterns presented in training. As in tlearn, a sweep is one pattern, not a pass."},
      {.key = "training.order",
       .choices = order_names(),
       .fallback = "sequential",
       .help = R"("random" draws with replacement; "shuffled" shows each pattern once a pass.)"},
      {.key = "training.reset",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Zero all nodes at the positions in the project's .reset file."},
      {.key = "training.log_every",
       .accepts = kInteger,
       .range = {1, kMostSweeps},
       .help = "Sweeps to each point of the error curve. Unset: about a hundredth of training."},
      {.key = "training.stop_below",
       .accepts = kNumber,
       .range = {0},
       .help = "A participant's training ends once a point of its error curve is below this."},
  };
}

std::vector<Parameter> test_parameters() {
  return {
      {.key = "test.data",
       .accepts = kFile,
       .help = "The .data file to test on, once through and without learning. Unset: the "
               "project's."},
      {.key = "test.teach",
       .accepts = kFile,
       .help = "Its targets. Unset: the .teach file of the same name, if there is one."},
      {.key = "test.reset",
       .accepts = kFile,
       .help = "Its resets. Unset: with training.reset, the .reset file of the same name."},
      {.key = "test.labels",
       .accepts = kTextList,
       .help = "A name for each test pattern, or for each distinct input in order of appearance. "
               "Patterns with one name are averaged as one item."},
      {.key = "test.label_order",
       .choices = {"appearance", "units"},
       .help = "With \"units\", test.labels names the input units i1, i2, ..., and each pattern is "
               "named after those that it turns on. Unset: appearance."},
      {.key = "test.tolerance",
       .accepts = kNumber,
       .range = {.least = 0, .above_least = true},
       .fallback = 0.5,
       .help = "A response is correct if every output is nearer to its target than this."},
  };
}

std::vector<Parameter> output_parameters() {
  return {
      {.key = "output.weights",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Write weights.csv: every participant's final weights."},
      {.key = "output.activations",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Write activations.csv: every node of every participant on every test pattern."},
      example_parameter(),
  };
}

}  // namespace

std::vector<Parameter> project_parameters() {
  std::vector<Parameter> declared = common_parameters();
  for (const auto& part : {model_parameters(), training_parameters(), test_parameters(),
                           lesion_parameters(), output_parameters()})
    declare(declared, part);
  return declared;
}

std::vector<IdleRule> idle_project_keys(const Project& project, const Parameters& parameters) {
  const bool trains = project.sweeps > 0;
  const bool is_loaded = project.starting_weights.has_value();
  const bool has_one_pattern = project.training->patterns.count == 1;
  const bool draws_order = trains && project.order != Order::kSequential && !has_one_pattern;
  std::vector<IdleRule> rules{
      {!trains,
       {"model.learning_rate", "model.momentum", "model.rule", "model.update_every",
        "model.teacher_forcing", "training.order", "training.log_every", "training.stop_below"},
       "training.sweeps is 0"},
      {!trains && project.simulator.regime().learning.rtrl,
       {"model.algorithm"},
       "training.sweeps is 0"},
      idle_without_learning_rate(parameters),
      {has_one_pattern, {"training.order"}, "there is only one training pattern"},
      {project.log_every > project.sweeps,
       {"training.log_every", "training.stop_below"},
       "training ends before the first point of the error curve"},
      {is_loaded,
       {"model.weight_limit", "model.bias_offset"},
       "model.weights gives the starting weights"},
      {is_loaded && !draws_order,
       {"model.generator"},
       "model.weights gives the starting weights, and no order is drawn"},
      {is_loaded && !draws_order && !project.lesion.is_random() &&
           parameters.integer("participants") > 1,
       {"participants"},
       "all start from model.weights and nothing after that is random, so all are the same"},
      {!project.has_test_targets, {"test.tolerance"}, "the test has no targets"},
      {!parameters.has("test.labels"), {"test.label_order"}, "test.labels is not given"},
      {project.lesion.is_empty(), {"lesion.share"}, "no node or connection is named"},
      {parameters.number("lesion.share") == 0,
       {"lesion.nodes", "lesion.connections"},
       "lesion.share is 0"}};
  for (IdleRule& rule :
       idle_for_network(project.simulator, {.teacher_forcing = {"model.teacher_forcing"},
                                            .resets = {"training.reset", "test.reset"},
                                            .cross_entropy = {"model.rule"},
                                            .bias_offset = {"model.bias_offset"}}))
    rules.push_back(std::move(rule));
  return rules;
}

}  // namespace deltalab::tlearn
