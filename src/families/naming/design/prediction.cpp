#include "families/naming/design/prediction.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/runner.h"

namespace deltalab {
namespace {

Task<RunOutput> simulate(Settings experiment, bool with_trials, const char* label,
                         const DesignContext& context) {
  experiment.set("output.trials", with_trials);
  // The search has passed on the notes about the inputs.
  const Monitor quiet{.cancelled = context.monitor.cancelled,
                      .on_progress = context.monitor.on_progress};
  const Plan plan(std::move(experiment), context.families, context.inputs, quiet);
  const Execution execution{label};
  co_return co_await run_in_memory(plan, execution, quiet);
}

Estimate overall(const RunSummary& run, const char* measure) {
  return estimate_at(*find_table(run.tables, "summary"), measure, 0);
}

void copy_set_effects(const RunSummary& run, const char* effect, const char* column, Table& sets) {
  const Table& predicted = *find_table(run.tables, "sets");
  for (size_t set = 0; set < predicted.rows(); ++set)
    RowWriter(sets, set).estimate(column, estimate_at(predicted, effect, set));
}

// A column for comparing sets, free of the effects of their order.
Task<> predict_each_block_alone(Design& design, const DesignContext& context) {
  Settings alone = design.experiment;
  Settings procedure = *alone.entry("procedure");
  procedure.set("blocks", "independent");
  procedure.erase_entry("block_order");
  alone.set("procedure", procedure);
  design.blocks_alone = (co_await simulate(alone, false, "Comparing sets", context)).summary;
  copy_set_effects(*design.blocks_alone, "interference", "interference_alone",
                   design.materials.set_table);
}

// Why the networks' errors put their naming times in doubt; empty if they do not.
std::string doubt_from_errors(const RunSummary& run) {
  constexpr double kLeastAccuracy = 0.98;
  constexpr double kTolerableDifference = 0.01;
  std::vector<std::string> doubts;
  if (const double accuracy = overall(run, "accuracy").value; accuracy < kLeastAccuracy)
    doubts.push_back(fmt::format("the networks misnamed or missed {:.1f}% of the pictures",
                                 100 * (1 - accuracy)));
  for (const auto& [measure, errors] :
       {std::pair{"semantic_errors", "semantic errors"}, {"omissions", "omissions"}}) {
    const auto rate = [&, name = measure](const char* part) {
      return overall(run, fmt::format("{}_{}", name, part).c_str());
    };
    const Estimate difference = rate("difference");  // missing in continuous naming
    const bool may_be_chance = difference.lower < 0 && difference.upper > 0;
    if (std::abs(difference.value) >= kTolerableDifference && !may_be_chance)
      doubts.push_back(
          fmt::format("{} differ by condition ({:.1f}% in related blocks, {:.1f}% in mixed ones)",
                      errors, 100 * rate("homogeneous").value, 100 * rate("heterogeneous").value));
  }
  return fmt::format("{}", fmt::join(doubts, ", and "));
}

std::string remedy_for_errors(const Design& design) {
  constexpr int64_t kUsuallyEnough = 10;
  const Settings* ageing = design.experiment.find("procedure.ageing");
  return fmt::format(
      "{} again with --set procedure.ageing={}, which trains the networks for that many "
      "further epochs, or with less model.noise",
      design.pilot ? "Fit the pilot" : "Design",
      std::max(kUsuallyEnough, ageing != nullptr ? 4 * ageing->integer : 0));
}

// The published networks stop training as soon as they know the words, and then often misname them.
Task<> predict_with_adults(Design& design, const DesignContext& context) {
  constexpr int kFirstAgeing = 5;
  constexpr int kMostAgeing = 160;
  const bool may_age = !design.pilot && design.experiment.find("procedure.ageing") == nullptr;
  for (int ageing = kFirstAgeing; ageing <= kMostAgeing; ageing *= 2) {
    if (may_age) design.experiment.set("procedure.ageing", ageing);
    design.prediction =
        (co_await simulate(design.experiment, false, "Predicting", context)).summary;
    if (!may_age || doubt_from_errors(design.prediction).empty()) break;
  }
}

// The headline, after any reason to doubt it.
void add_prediction(Design& design, const char* effect, const char* effect_in_words,
                    const Monitor& monitor) {
  const std::string doubt = doubt_from_errors(design.prediction);
  if (!doubt.empty()) {
    const std::string remedy = remedy_for_errors(design);
    design.findings.push_back(fmt::format(
        "Do not rely on the prediction that follows: {}. Only correct responses are timed, so "
        "errors can change the effect, and even reverse it. {}. That leaves the words and "
        "lists as they are.",
        doubt, remedy));
    design.prediction.warnings.push_back(
        fmt::format("the prediction is unreliable, because {}. {}", doubt, remedy));
    monitor.warn(design.prediction.warnings.back());
  }
  const Estimate estimate = overall(design.prediction, effect);
  design.findings.push_back(fmt::format(
      "In {}s, its unit of naming time, the model predicts {} of {}, with {:.1f}% of responses "
      "correct.{}",
      design.prediction.models[0]->response.unit, effect_in_words, with_interval(estimate),
      100 * overall(design.prediction, "accuracy").value,
      estimate.upper < 0 ? " A value below 0 is facilitation, the opposite of what people show."
                         : ""));
}

}  // namespace

Task<> choose_learning_rule(Design& design, const DesignContext& context) {
  constexpr int kPatience = 200;
  Settings& settings = design.experiment;
  if (settings.find("model.rule") != nullptr || settings.find("training") != nullptr ||
      settings.find("model.kind")->text != "seip-extended")
    co_return;
  Settings pilot = settings;
  pilot.set("participants", 1);
  pilot.set("training.max_epochs", kPatience);
  const RunOutput run = co_await simulate(pilot, false, "Piloting", context);
  if (overall(run.summary, "converged").value == 1) co_return;
  settings.set("model.rule", "cross-entropy");
  design.notes.push_back(fmt::format(
      "the published learning rule did not learn these words in {} epochs, so the experiment has "
      "model.rule = \"cross-entropy\"; --set model.rule=squared-error insists on it",
      kPatience));
  context.monitor.note(design.notes.back());
}

Task<Table> simulated_trials(Settings experiment, int64_t count, const DesignContext& context) {
  experiment.set("participants", count);
  RunOutput result = co_await simulate(experiment, true, "Making lists", context);
  const auto is_trials = [](const Table& table) { return table.name == "trials"; };
  co_return std::move(*std::find_if(result.tables.begin(), result.tables.end(), is_trials));
}

Task<> predict(Design& design, const DesignContext& context) {
  const Monitor& monitor = context.monitor;
  co_await predict_with_adults(design, context);
  for (const std::string& warning : design.prediction.warnings) monitor.warn(warning);
  const bool is_blocked = !design.materials.mixed_sets.empty();
  const char* effect = is_blocked ? "interference" : "slope";
  copy_set_effects(design.prediction, effect, effect, design.materials.set_table);
  add_prediction(
      design, effect,
      is_blocked ? "semantic interference" : "a slowing with each further member of a set",
      monitor);
  if (!design.materials.far_sets.empty())
    design.findings.push_back(fmt::format(
        "That is in the close sets. In the far sets it is {}, and the difference is {}.",
        with_interval(overall(design.prediction, "far_interference")),
        with_interval(overall(design.prediction, "close_less_far"))));
  if (is_blocked) co_await predict_each_block_alone(design, context);
}

}  // namespace deltalab
