#include "core/simulation.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/phase_keys.h"
#include "families/tlearn/project.h"

namespace deltalab::tlearn {
namespace {

std::vector<Parameter> model_parameters() {
  std::vector<Parameter> declared{
      {.key = "model.kind",
       .help = "Choose \"tlearn\" for a backpropagation network of your own design, described in "
               "the files of the tlearn simulator."},
      {.key = "model.project",
       .accepts = kFile,
       .help = "The tlearn project to run, given as the name that its files share. For example, "
               "\"xor\" means the network in xor.cf, the inputs in xor.data and the targets in "
               "xor.teach.",
       .label = "Network"},
      {.key = "model.weights",
       .accepts = kFile,
       .help =
           "Saved weights to start from, so that you can test, damage or go on training an earlier "
           "network. Give a tlearn .wts file for all participants, or an earlier run's weights.csv "
           "for each to get its own. If left out, each starts with random weights."},
      {.key = "model.weights_rows",
       .accepts = kSection,
       .help =
           "Which weights to start from, if the weights.csv holds several sets. For example, phase "
           "= \"early\" takes those saved after that phase, and participant = 3 starts everyone "
           "from that network. If left out, each participant gets its own from the last phase."},
      {.key = "model.symbols",
       .accepts = kFile,
       .help = "A file that translates symbols, such as letters or words, into activations, with "
               "lines such as \"b 1 1 0 0\". You can then write patterns as symbols, and each "
               "response is reported as the symbol nearest to the outputs."},
      {.key = "model.node_names",
       .accepts = kTextList | kFile,
       .help = "Names to show for inputs and nodes in the results, as a list or in a file with one "
               "on each line. For example, \"i1 wings\" names the first input, and \"3 flies\" "
               "names node 3."},
      {.key = "model.algorithm",
       .choices = {"backprop", "bptt", "rtrl"},
       .fallback = "backprop",
       .help = "The learning algorithm. \"backprop\" is ordinary backpropagation, which also "
               "trains simple recurrent (Elman) networks. \"bptt\" (backpropagation through time) "
               "and \"rtrl\" (real-time recurrent learning) also take account of how earlier time "
               "steps led to an error."},
      {.key = "model.copies",
       .accepts = kInteger,
       .range = {2, kMostCopies},
       .fallback = 3,
       .only_when = {"model.algorithm", {"bptt"}},
       .help = "How many time steps backpropagation through time takes in, with one copy of the "
               "network for each. Raising it lets errors reach further back, and makes training "
               "slower."},
      {.key = "model.teacher_forcing",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Whether output nodes pass on their correct targets during training, rather than "
               "their own activations. It matters only if output nodes feed other nodes, as in "
               "some recurrent networks."},
  };
  declare(declared, learning_parameters(0.1, 0));
  return declared;
}

std::vector<Parameter> training_parameters() {
  return {
      {.key = "training.data",
       .accepts = kFile,
       .help = "The patterns to train on: a tlearn .data file of inputs, or a spreadsheet with "
               "both inputs and targets. If left out, the project's .data file is used.",
       .label = "Patterns"},
      {.key = "training.teach",
       .accepts = kFile,
       .choices = target_rules(),
       .help = "The targets, or correct outputs, for the training patterns: a tlearn .teach file, "
               "\"next\" to predict the next input, or \"same\" to reproduce the input. If left "
               "out, they come from the spreadsheet of patterns, or from the matching .teach file "
               "(xor.teach for xor.data)."},
      {.key = "training.only",
       .accepts = kSection,
       .help = "Trains on only some of the patterns, chosen by a column of your spreadsheet, by "
               "their number or by the length of their sequence. Examples are kind = \"regular\", "
               "pattern = \"1-20\" and length = [2, 3]. If left out, all are trained on."},
      {.key = "training.sweeps",
       .accepts = kInteger,
       .range = {0, kMostSweeps},
       .fallback = 1000,
       .help = "How long training lasts, in sweeps. As in tlearn, a sweep is the presentation of "
               "one pattern, so 1,000 sweeps through four patterns show each about 250 times.",
       .label = "Sweeps of training"},
      {.key = "training.order",
       .choices = order_names(),
       .fallback = "sequential",
       .help = "The order of the training patterns. \"sequential\" follows your file, as learning "
               "a sequence requires, and \"shuffled\" shows every pattern once in a random order "
               "before any comes again. \"random\" picks any pattern each time, so some may come "
               "more often than others.",
       .label = "Order of patterns"},
      {.key = "training.reset",
       .accepts = kBoolean | kFile,
       .fallback = false,
       .help =
           "Whether to clear a recurrent network's memory between sequences, by setting all its "
           "nodes to 0. If your patterns are not marked as sequences, a .reset file lists where to "
           "do so: name one, or the matching file is used (words.reset for words.data)."},
      {.key = "training.reset_every",
       .accepts = kInteger,
       .range = {1, kMostPatterns},
       .help = "Limits a recurrent network's memory in training, by also setting all its nodes to "
               "0 after every so many patterns. Lowering it gives a shorter memory, as in studies "
               "of starting small. If left out, there is no such limit."},
      {.key = "training.test_every",
       .accepts = kInteger,
       .range = {1, kMostSweeps},
       .help = "How many sweeps go by between tests during training, which give a learning curve. "
               "The first is before any training, and none of them affects learning. If left out, "
               "networks are tested only at the end."},
      {.key = "training.log_every",
       .accepts = kInteger,
       .range = {1, kMostSweeps},
       .help = "How many sweeps are averaged into each point on the curve of training error. "
               "Raising it gives a smoother curve with fewer points. If left out, the curve has up "
               "to about 100 points."},
      {.key = "training.stop_below",
       .accepts = kNumber,
       .range = {0},
       .help = "Stops a network's training early, once a point on its curve of training error is "
               "below this value. Use it to compare how long networks take to learn. If left out, "
               "training runs for all its sweeps."},
  };
}

std::vector<Parameter> output_parameters() {
  return {
      {.key = "output.weights",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Whether the results include weights.csv, which has every network's weights after "
               "training. A later experiment can start from these."},
      {.key = "output.activations",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Whether the results include activations.csv, which has the activation of every "
               "node in every network for each test pattern. Use it for your own analysis of "
               "hidden representations."},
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
