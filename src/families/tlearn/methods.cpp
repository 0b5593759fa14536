#include "families/tlearn/methods.h"

#include <utility>

#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/phase_keys.h"

namespace deltalab::tlearn {
namespace {

constexpr Reference kPlunkett{"Plunkett and Elman (1997)",
                              "Plunkett, K., & Elman, J. L. (1997). Exercises in rethinking "
                              "innateness: A handbook for connectionist simulations. MIT Press."};

std::string update_in_words(const StatedValues& stated) {
  if (stated["model.update_every"] == "pass") return "pass through the patterns";
  return stated["model.update_every"] == "1" ? "pattern"
                                             : stated.count("model.update_every", "pattern");
}

std::string algorithm_in_words(const StatedValues& stated) {
  const std::string algorithm = stated["model.algorithm"];
  if (algorithm == "bptt")
    return "backpropagation through time, over " + stated.count("model.copies", "step");
  if (algorithm == "rtrl") return "real-time recurrent learning";
  return stated.is_varied("model.algorithm") ? algorithm : "backpropagation";
}

// "verbs.csv with kind regular"
std::string patterns_in_words(const StatedValues& stated, const std::string& section,
                              const std::string& otherwise) {
  std::string words = stated.has(section + ".data") ? stated.file(section + ".data") : otherwise;
  const Settings* only = stated.values.find(section + ".only");
  if (only == nullptr)
    return words + (stated.is_varied(section + ".only") ? " (a varied part)" : "");
  const auto conditions = mapped(only->items, [&](const Settings& column) {
    return column.key + " " + stated[section + ".only." + column.key];
  });
  return fmt::format("{} (those with {})", words, listed(conditions));
}

void describe_training(const StatedValues& stated, const std::string& subject, Methods& methods) {
  const bool names_patterns = stated.has("training.data") || stated.has("training.only");
  methods.say("{} lasted {} (presentations of one pattern) in {} order{}{}.", subject,
              stated.count("training.sweeps", "sweep"), stated["training.order"],
              names_patterns
                  ? ", on " + patterns_in_words(stated, "training", "the project's patterns")
                  : "",
              stated.has("training.stop_below")
                  ? ", or until the error fell below " + stated["training.stop_below"]
                  : "");
  if (stated["training.teach"] == "next") methods.say("The target was the next input.");
  if (stated["training.teach"] == "same") methods.say("The target was the input itself.");
  if (stated.differs_from("model.teacher_forcing", "false"))
    methods.say("Teacher forcing was used.");
  if (stated.differs_from("training.reset", "false"))
    methods.say("Activations were reset between sequences.");
  if (stated.has("training.reset_every"))
    methods.say("In training, activations were reset after every {}.",
                stated.count("training.reset_every", "pattern"));
  if (stated.has("training.test_every"))
    methods.say("The test was also given after every {}.",
                stated.count("training.test_every", "sweep"));
}

void describe_lesion(const StatedValues& stated, Methods& methods) {
  for (const std::string part : {"nodes", "connections"})
    if (stated.differs_from("lesion." + part, ""))
      methods.say("{} share of {} of the {} {} was lesioned.",
                  stated["training.sweeps"] == "0" ? "A" : "After training, a",
                  stated["lesion.share"], part, stated["lesion." + part]);
}

std::string test_in_words(const StatedValues& stated, const Parameters& parameters) {
  const std::string near = fmt::format("within {} of its target", stated["test.tolerance"]);
  std::string criterion = "every output was " + near;
  if (stated.has("model.symbols"))
    criterion = "outputs that stood for a symbol were nearest to the target's, and every " +
                std::string(parameters.is_explicit("test.tolerance") ? "" : "other ") +
                "output was " + near;
  return fmt::format(
      "The networks were tested without learning on {}, and a response was correct if {}.",
      patterns_in_words(
          stated, "test",
          stated.has("training.only") ? "all of that file's patterns" : "the training patterns"),
      criterion);
}

void describe_own_learning(const StatedValues& stated, const Settings& model, Methods& methods) {
  methods.say("That phase had {}.", listed(mapped(model.items, [&](const Settings& entry) {
                return fmt::format("{} = {}", entry.key, stated["model." + entry.key]);
              })));
}

void describe_phases(const RunSummary& run, Methods& methods) {
  const Parameters& experiment = run.first_points[0];
  std::string last_test;
  for (const auto& [name, own] : read_phases(experiment)) {
    const Settings& keys = *experiment["phases"].entry(name);
    const std::string prefix = "phases." + name + ".";
    const StatedValues stated{
        own.resolved(),
        swept_within(swept_within(run.swept, keys, prefix, "training."), keys, prefix, "")};
    if (stated["training.sweeps"] == "0")
      methods.say("The phase '{}' had no training.", name);
    else
      describe_training(stated, fmt::format("In the phase '{}', training", name), methods);
    if (const Settings* model = keys.entry("model")) describe_own_learning(stated, *model, methods);
    describe_lesion(stated, methods);
    const std::string test = test_in_words(stated, own);
    methods.sentences.push_back(std::exchange(last_test, test) == test ? "The same test followed."
                                                                       : test);
  }
}

}  // namespace

void describe_learning(const StatedValues& stated, Methods& methods) {
  methods.say(
      "Learning followed tlearn, the simulator of {}: {}, with the {} rule, a learning rate of {}, "
      "a momentum of {}, and an update after every {}.",
      methods.cite(kPlunkett), algorithm_in_words(stated), stated["model.rule"],
      stated["model.learning_rate"], stated["model.momentum"], update_in_words(stated));
  if (stated.has("model.weights"))
    methods.say("The starting weights were those in {}.", stated.file("model.weights"));
  else if (stated.has("model.weight_limit"))
    methods.say("The starting weights were uniform within ±{}.", stated["model.weight_limit"]);
}

void tlearn_methods(const RunSummary& run, Methods& methods) {
  const StatedValues stated{run.parameters, run.swept};
  const Parameters& experiment = run.first_points[0];
  const bool has_own_patterns = !stated.has("training.data") && !experiment.has("phases");
  methods.say("The network {} of the tlearn project '{}'.",
              has_own_patterns ? "and its patterns were those" : "was that",
              stated.file("model.project"));
  if (stated.has("model.symbols"))
    methods.say("Symbols were coded as in {}.", stated.file("model.symbols"));
  describe_learning(stated, methods);
  if (experiment["phases"].items.empty()) {
    describe_training(stated, "Training", methods);
    describe_lesion(stated, methods);
    methods.sentences.push_back(test_in_words(stated, experiment));
  } else {
    describe_phases(run, methods);
  }
}

}  // namespace deltalab::tlearn
