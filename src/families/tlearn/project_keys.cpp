#include "core/simulation.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/phase_keys.h"
#include "families/tlearn/project.h"

namespace deltalab::tlearn {
namespace {

std::vector<Parameter> model_parameters() {
  std::vector<Parameter> declared{
      {.key = "model.kind", .help = "A network and its patterns, given as tlearn's files."},
      {.key = "model.project",
       .accepts = kFile,
       .help = "What the files' names share: \"xor\" for xor.cf, xor.data and xor.teach.",
       .label = "Network"},
      {.key = "model.weights",
       .accepts = kFile,
       .help = "A .wts file that every participant starts from, or a weights.csv with each one's "
               "own. Unset: each draws its own."},
      {.key = "model.weights_rows",
       .accepts = kSection,
       .help =
           "The rows of that weights.csv to use, as in { phase = \"early\" } or { participant = "
           "3 }. Unset: those of its last phase."},
      {.key = "model.symbols",
       .accepts = kFile,
       .help = "A translation file, with lines such as `b 1 1 0 0`. Patterns may then be written "
               "as symbols, and outputs are read as the nearest."},
      {.key = "model.node_names",
       .accepts = kTextList | kFile,
       .help = "Names for inputs and nodes, such as \"i1 wings\" and \"3 flies\", as a list or in "
               "a names file."},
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
      {.key = "training.data",
       .accepts = kFile,
       .help = "A .data file, or one table of inputs and targets. Unset: the project's .data file.",
       .label = "Patterns"},
      {.key = "training.teach",
       .accepts = kFile,
       .choices = target_rules(),
       .help =
           "A .teach file. With \"next\" the target is the next pattern's input, and with "
           "\"same\" its own. Unset: the table's targets, or the .teach file of the same name."},
      {.key = "training.only",
       .accepts = kSection,
       .help =
           "Train on only some patterns, chosen by columns of the table, by their number, or by "
           "the length of their sequence: { kind = \"regular\" }, { pattern = \"1-20\" }, { "
           "length = [2, 3] }."},
      {.key = "training.sweeps",
       .accepts = kInteger,
       .range = {0, kMostSweeps},
       .fallback = 1000,
       .help = "Patterns presented in training. As in tlearn, a sweep is one pattern, not a pass.",
       .label = "Sweeps of training"},
      {.key = "training.order",
       .choices = order_names(),
       .fallback = "sequential",
       .help = R"("random" draws with replacement; "shuffled" shows each pattern once a pass.)",
       .label = "Order of patterns"},
      {.key = "training.reset",
       .accepts = kBoolean | kFile,
       .fallback = false,
       .help = "Zero all nodes before each sequence of symbols, or else at the positions in the "
               ".reset file of the same name, or in the one that is named."},
      {.key = "training.reset_every",
       .accepts = kInteger,
       .range = {1, kMostPatterns},
       .help = "In training, also zero all nodes after every so many patterns: a short memory."},
      {.key = "training.test_every",
       .accepts = kInteger,
       .range = {1, kMostSweeps},
       .help = "Also take the test at the start and after every so many sweeps, for a learning "
               "curve. It leaves training as it would have been."},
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
  for (const auto& part :
       {model_parameters(), training_parameters(), table_parameters("training"), test_parameters(),
        lesion_parameters(), std::vector{phases_parameter()}, output_parameters()})
    declare(declared, part);
  return declared;
}

}  // namespace deltalab::tlearn
