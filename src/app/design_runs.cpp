#include "app/design_runs.h"

#include <algorithm>

#include "app/run.h"
#include "naming/procedures/measures.h"

namespace deltalab {
namespace {

RunResult simulate(Settings experiment, bool with_trials, Inputs& inputs,
                   const Execution& execution, const Monitor& monitor) {
  experiment.set("output.trials", with_trials);
  // The search has passed on the notes about the inputs.
  const Monitor quiet{.cancelled = monitor.cancelled, .on_progress = monitor.on_progress};
  return run_in_memory(Plan(std::move(experiment), inputs, quiet), execution, quiet);
}

Estimate overall(const Digest& run, const char* measure) {
  return estimate_at(*find_table(run.tables, "summary"), measure, 0);
}

void copy_set_effects(const Digest& run, const char* effect, const char* column, Table& sets) {
  const Table& predicted = *find_table(run.tables, "sets");
  for (size_t set = 0; set < predicted.rows(); ++set)
    RowWriter(sets, set).estimate(column, estimate_at(predicted, effect, set));
}

// On one network the order of blocks outweighs the differences between sets.
void predict_each_block_alone(Design& design, Inputs& inputs, int threads, const Monitor& monitor) {
  Settings alone = design.experiment.settings;
  Settings procedure = *alone.entry("procedure");
  procedure.set("blocks", "independent");
  procedure.erase_entry("block_order");
  alone.set("procedure", procedure);
  const Digest run =
      simulate(std::move(alone), false, inputs, {threads, "Comparing sets"}, monitor).digest;
  copy_set_effects(run, "interference", "interference_alone", design.materials.set_table);
  design.findings.push_back(fmt::format(
      "With each block alone on a fresh copy of the network, which is the better way to compare "
      "sets, it is {}.",
      naming::with_interval(overall(run, "interference"))));
}

std::string picture_of(std::string word) {
  std::replace_if(
      word.begin(), word.end(),
      [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string::npos; }, '_');
  return fmt::format("pictures/{}.png", word);
}

}  // namespace

void choose_learning_rule(Design& design, Inputs& inputs, const Monitor& monitor) {
  constexpr int kPatience = 200;
  Settings& settings = design.experiment.settings;
  if (settings.find("model.rule") != nullptr || settings.find("training") != nullptr ||
      settings.find("model.kind")->text != "seip-extended")
    return;
  Settings pilot = settings;
  pilot.set("participants", 1);
  pilot.set("training.max_epochs", kPatience);
  if (overall(simulate(std::move(pilot), false, inputs, {1, "Piloting"}, monitor).digest,
              "converged")
          .value == 1)
    return;
  settings.set("model.rule", "cross-entropy");
  design.notes.push_back(fmt::format(
      "the published learning rule did not learn these words in {} epochs, so the experiment has "
      "model.rule = \"cross-entropy\"; --set model.rule=squared-error insists on it",
      kPatience));
  monitor.note(design.notes.back());
}

Table trial_lists(Settings experiment, int64_t count, Inputs& inputs, int threads,
                  const Monitor& monitor) {
  experiment.set("participants", count);
  const RunResult result =
      simulate(std::move(experiment), true, inputs, {threads, "Making lists"}, monitor);
  const Table& trials = *find_table(result.tables, "trials");
  Column pictures = trials.require("word");
  pictures.name = "picture";
  for (std::string& word : pictures.levels) word = picture_of(word);
  Table lists{.name = "lists",
              .columns = {trials.require("participant"), trials.require("trial"),
                          trials.require("word"), pictures}};
  for (const char* name : {"block", "condition", "set", "cycle", "trial_in_cycle", "trial_in_block",
                           "ordinal_position", "lag", "filler"})
    if (const Column* column = trials.find(name)) lists.columns.push_back(*column);
  return lists;
}

void predict(Design& design, Inputs& inputs, int threads, const Monitor& monitor) {
  design.prediction =
      simulate(design.experiment.settings, false, inputs, {threads, "Predicting"}, monitor).digest;
  for (const std::string& warning : design.prediction.warnings) monitor.warn(warning);
  const bool is_blocked = !design.materials.mixed_sets.empty();
  const char* effect = is_blocked ? "interference" : "slope";
  copy_set_effects(design.prediction, effect, effect, design.materials.set_table);
  design.findings.push_back(fmt::format(
      "In boosts, its unit of naming time, the model predicts {} of {}, with {:.0f}% of responses "
      "correct.",
      is_blocked ? "semantic interference" : "a slowing with each further member of a set",
      naming::with_interval(overall(design.prediction, effect)),
      100 * overall(design.prediction, "accuracy").value));
  constexpr double kPeoplesAccuracy = 0.95;
  if (overall(design.prediction, "accuracy").value < kPeoplesAccuracy)
    design.findings.emplace_back(
        "Healthy speakers make fewer errors. The networks were trained only until accurate; "
        "further epochs (procedure.ageing) make them surer, and change the effect.");
  if (is_blocked) predict_each_block_alone(design, inputs, threads, monitor);
  design.findings.emplace_back(
      "Predictions for single sets have not been validated against people.");
}

}  // namespace deltalab
