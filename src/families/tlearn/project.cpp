#include "families/tlearn/project.h"

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/obstacles.h"
#include "families/tlearn/phase_keys.h"
#include "families/tlearn/untrained_labels.h"

namespace deltalab::tlearn {
namespace {

// A cohort's rows are all in memory at once.
constexpr size_t kMostActivationsAtOnce = 10'000'000;
constexpr int64_t kMostCurvePoints = 100'000;
constexpr int64_t kMostTestsOnTheWay = 1'000;

PatternSource training_source(const Parameters& parameters) {
  return {.data = parameters.has("training.data") ? parameters["training.data"]
                                                  : beside(parameters["model.project"], ".data"),
          .teach = parameters["training.teach"],
          .targets =
              parameters.integer("training.sweeps") > 0 ? Targets::kRequired : Targets::kOptional,
          .reset = parameters["training.reset"],
          .reset_every = parameters["training.reset_every"].integer,
          .only = parameters["training.only"],
          .uses_repeats = true,
          .in_sequence = parameters.choice<Order>("training.order") == Order::kSequential};
}

// Whole passes where that leaves enough points, so that every point covers the same patterns.
int64_t read_log_every(const Parameters& parameters, int64_t sweeps, int64_t pass) {
  if (parameters.has("training.log_every")) {
    const int64_t every = parameters.integer("training.log_every");
    if (sweeps / every > kMostCurvePoints)
      reject(parameters.where("training.log_every"),
             "training.log_every gives the error curve more than {}; raise it",
             counted(kMostCurvePoints, "point"));
    return every;
  }
  const int64_t every = std::max<int64_t>(1, (sweeps + 99) / 100);
  return pass * 10 <= sweeps ? (every + pass - 1) / pass * pass : every;
}

Regime read_project_regime(const Parameters& parameters, size_t patterns) {
  Regime regime = read_regime(parameters, patterns);
  regime.learning.teacher_forcing = parameters.boolean("model.teacher_forcing");
  regime.learning.rtrl = parameters.text("model.algorithm") == "rtrl";
  if (parameters.has("model.copies")) regime.copies = parameters.integer("model.copies");
  return regime;
}

std::vector<int64_t> read_test_sweeps(const Parameters& parameters, int64_t sweeps) {
  if (!parameters.has("training.test_every") || sweeps == 0) return {};
  const int64_t every = parameters.integer("training.test_every");
  if (sweeps / every > kMostTestsOnTheWay)
    reject(parameters.where("training.test_every"),
           "training.test_every gives more than {}; raise it to {}",
           counted(kMostTestsOnTheWay, "test"), (sweeps - 1) / kMostTestsOnTheWay + 1);
  std::vector<int64_t> due;
  for (int64_t sweep = 0; sweep < sweeps; sweep += every) due.push_back(sweep);
  due.push_back(sweeps);
  return due;
}

void check_activations_fit(const Project& project, const Parameters& parameters) {
  const size_t most = kMostActivationsAtOnce / project.phases[0].simulator.engine().cohort_size() /
                      project.graph().nodes();
  size_t patterns = 0;
  for (const Phase& phase : project.phases) patterns += phase.test.size();
  if (project.writes_activations && patterns > most)
    reject(parameters.where("output.activations"),
           "this network's activations can be written for at most {}; give a shorter test.data",
           counted(most, "pattern"));
}

// The first that names its units; else just the first.
const Material& best_named(const Project& project, const Parameters& parameters) {
  const Material* named = project.phases[0].training.get();
  for (const Phase& phase : project.phases)
    for (const Material* material : {phase.training.get(), phase.test.as_read.get()}) {
      require_same_units(*named, *material, parameters.where("training.data"));
      if (named->input_names.empty() && named->output_names.empty()) named = material;
    }
  return *named;
}

void note_untrained_labels(const Project& project, const Parameters& experiment, Inputs& inputs) {
  const std::vector<PhaseParameters> phases = read_phases(experiment);
  const auto chooses = [](const auto& phase) { return phase.parameters.has("training.only"); };
  if (std::none_of(phases.begin(), phases.end(), chooses)) return;
  UntrainedLabels labels;
  for (size_t index = 0; index < phases.size(); ++index) {
    if (project.phases[index].sweeps == 0) continue;
    PatternSource source = training_source(phases[index].parameters);
    source.uses_repeats = false;
    const auto chosen = read_material(source, project.graph(), project.notation, inputs);
    const Settings only = std::exchange(source.only, {});
    labels.add_phase(*read_material(source, project.graph(), project.notation, inputs), *chosen,
                     only);
  }
  labels.note(inputs);
}

}  // namespace

void require_same_units(const Material& first, const Material& other, const SourcePosition& where) {
  for (const auto names : {&Material::input_names, &Material::output_names})
    if (!(first.*names).empty() && !(other.*names).empty() && first.*names != other.*names)
      reject(
          other.labels.name.empty() ? where
                                    : SourcePosition{other.labels.name, other.labels.header_line},
          "these columns are for {}, but an earlier table's are for {}; all tables need the same, "
          "in the same order",
          listed(other.*names), listed(first.*names));
}

Phase read_phase(const std::string& name, const Parameters& parameters,
                 const Configuration& configuration, const Notation& notation, Inputs& inputs) {
  const PatternSource source = training_source(parameters);
  const auto as_read = read_material(source, configuration.graph, notation, inputs);
  const size_t patterns = as_read->patterns.count;
  Phase phase{.name = name,
              .simulator = Simulator(configuration, read_project_regime(parameters, patterns)),
              .lesion = Lesion(parameters, configuration.graph),
              .order = parameters.choice<Order>("training.order"),
              .sweeps = parameters.integer("training.sweeps"),
              .stop_below = parameters["training.stop_below"].number};
  phase.log_every = read_log_every(parameters, phase.sweeps, patterns);
  phase.test_sweeps = read_test_sweeps(parameters, phase.sweeps);
  phase.training = prepared_material(source, phase.simulator, notation, inputs);
  phase.test = read_test(parameters, source, phase.simulator, notation, inputs);
  if (phase.sweeps > 0) warn_of_obstacles(phase.simulator, source, *as_read, phase.order, inputs);
  if (const std::string warning =
          sampling_warning(phase.simulator.regime().generator, phase.order, patterns);
      !warning.empty())
    inputs.note(warning);
  return phase;
}

Project read_project(const Parameters& parameters, Inputs& inputs) {
  const Configuration configuration =
      read_configuration(beside(parameters.require("model.project"), ".cf"), parameters, inputs);
  const backprop::Graph& graph = configuration.graph;
  Project project{.notation = read_notation(parameters["model.symbols"], "model.symbols",
                                            table_options(parameters, "training"), graph, inputs),
                  .seed = static_cast<uint64_t>(parameters.integer("seed")),
                  .example = read_example(parameters),
                  .writes_trials = parameters.boolean("output.trials"),
                  .writes_weights = parameters.boolean("output.weights"),
                  .writes_activations = parameters.boolean("output.activations")};
  int64_t sweeps = 0;
  for (const auto& [name, own] : read_phases(parameters)) {
    Phase& phase =
        project.phases.emplace_back(read_phase(name, own, configuration, project.notation, inputs));
    phase.earlier_sweeps = std::exchange(sweeps, sweeps + phase.sweeps);
    if (phase.earlier_sweeps > 0 && phase.sweeps > 0 && !phase.lesion.is_empty() &&
        parameters.written().entry("lesion") == nullptr)
      inputs.note({},
                  "the lesion of the phase '{}' comes after its {}; for relearning, give it sweeps "
                  "= 0 and train in the next phase",
                  name, counted(phase.sweeps, "sweep"));
  }
  project.starting_weights =
      read_starting_weights(parameters, graph, project.notation.options, inputs);
  project.unit_names = name_units(parameters["model.node_names"], graph,
                                  best_named(project, parameters), project.notation, inputs);
  check_activations_fit(project, parameters);
  note_untrained_labels(project, parameters, inputs);
  return project;
}

}  // namespace deltalab::tlearn
