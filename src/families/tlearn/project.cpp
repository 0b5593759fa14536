#include "families/tlearn/project.h"

#include <cmath>

#include "core/text.h"
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/obstacles.h"

namespace deltalab::tlearn {
namespace {

// A cohort's rows are all in memory at once.
constexpr size_t kMostTestPatterns = 200'000;
constexpr size_t kMostActivationsAtOnce = 10'000'000;
constexpr int64_t kMostCurvePoints = 100'000;

Settings beside(Settings file, std::string_view ending) {
  file.text = project_file(file.text, ending);
  return file;
}

// Those that are not given are not read.
struct MaterialFiles {
  Settings data, teach, reset;
  bool in_sequence = true;
};

Material read_material(const MaterialFiles& named, const backprop::Graph& graph, Inputs& inputs) {
  std::vector<std::shared_ptr<const std::string>> held;
  const auto source = [&](const Settings& file) {
    return SourceText{file.text, *held.emplace_back(tlearn_file(file, inputs))};
  };
  PatternFiles files{source(named.data)};
  if (named.teach.given()) files.teach = source(named.teach);
  if (named.reset.given()) files.reset = source(named.reset);
  std::vector<std::string> notes;
  Material material = parse_material(files, graph, named.in_sequence, notes);
  for (const std::string& note : notes) inputs.note(note);
  for (const std::string& warning : material.warnings) inputs.warn(warning);
  return material;
}

std::string memory_key(const MaterialFiles& named, const backprop::Graph& graph) {
  return fmt::format("tlearn material {} {} {} {} {} {} {}", named.data.to_toml(),
                     named.teach.to_toml(), named.reset.to_toml(), named.in_sequence, graph.inputs,
                     graph.outputs.size(), graph.nodes());
}

std::shared_ptr<const Material> remembered(const MaterialFiles& named, const backprop::Graph& graph,
                                           Inputs& inputs) {
  return inputs.remember<Material>(memory_key(named, graph),
                                   [&] { return read_material(named, graph, inputs); });
}

std::shared_ptr<const Material> prepared(const MaterialFiles& named, const Simulator& simulator,
                                         Inputs& inputs) {
  auto plain = remembered(named, simulator.graph(), inputs);
  if (simulator.regime().copies == 1) return plain;
  return inputs.remember<Material>(
      fmt::format("{} in {}", memory_key(named, simulator.graph()), simulator.regime().copies),
      [&] { return simulator.prepared(*plain); });
}

MaterialFiles test_files(const Parameters& parameters, const MaterialFiles& training,
                         Inputs& inputs) {
  MaterialFiles files = training;
  if (const Settings& data = parameters["test.data"]; data.given()) {
    files = {.data = data};
    if (inputs.exists(beside(data, ".teach"))) files.teach = beside(data, ".teach");
    if (training.reset.given()) files.reset = beside(data, ".reset");
  }
  if (parameters.has("test.teach")) files.teach = parameters["test.teach"];
  if (parameters.has("test.reset")) files.reset = parameters["test.reset"];
  if (!files.teach.given())
    inputs.note({},
                "{} has no targets, so error and accuracy are empty; name them with "
                "test.teach",
                files.data.text);
  return files;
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

std::optional<std::vector<float>> read_starting_weights(const Parameters& parameters,
                                                        const backprop::Graph& graph,
                                                        Inputs& inputs) {
  const Settings& file = parameters["model.weights"];
  if (!file.given()) return {};
  std::vector<std::string> notes;
  SavedWeights saved = parse_weights({file.text, *tlearn_file(file, inputs)}, graph, notes);
  for (const std::string& note : notes) inputs.note(note);
  return std::move(saved.weights);
}

void warn_of_obstacles(const Simulator& simulator, const MaterialFiles& training, Inputs& inputs) {
  for (const std::string& warning : wiring_obstacles(simulator)) inputs.warn(warning);
  const std::shared_ptr<const Material> material = remembered(training, simulator.graph(), inputs);
  for (const std::string& warning : pattern_obstacles(simulator.graph(), material->patterns))
    inputs.warn(located({training.teach.text}, warning));
}

void check_test_size(const Project& project, const Parameters& parameters) {
  const size_t patterns = project.test->patterns.count;
  if (patterns > kMostTestPatterns)
    reject(parameters.where("test.data"), "the test may have at most {}; give a shorter test.data",
           counted(kMostTestPatterns, "pattern"));
  const size_t most = kMostActivationsAtOnce / project.simulator.engine().cohort_size() /
                      project.simulator.graph().nodes();
  if (project.writes_activations && patterns > most)
    reject(parameters.where("output.activations"),
           "this network's activations can be written for at most {}; give a shorter test.data",
           counted(most, "pattern"));
}

}  // namespace

Project read_project(const Parameters& parameters, Inputs& inputs) {
  const Settings& root = parameters.require("model.project");
  Configuration configuration = read_configuration(beside(root, ".cf"), parameters, inputs);
  const auto order = parameters.choice<Order>("training.order");
  const MaterialFiles training{
      beside(root, ".data"), beside(root, ".teach"),
      parameters.boolean("training.reset") ? beside(root, ".reset") : Settings(),
      order == Order::kSequential};
  const MaterialFiles test = test_files(parameters, training, inputs);
  const size_t patterns = remembered(training, configuration.graph, inputs)->patterns.count;
  Lesion lesion(parameters, configuration.graph);

  Project project{
      .simulator = Simulator(std::move(configuration), read_project_regime(parameters, patterns)),
      .lesion = std::move(lesion),
      .seed = static_cast<uint64_t>(parameters.integer("seed")),
      .order = order,
      .sweeps = parameters.integer("training.sweeps"),
      .stop_below = parameters["training.stop_below"].number,
      .tolerance = parameters.number("test.tolerance"),
      .example = read_example(parameters),
      .writes_trials = parameters.boolean("output.trials"),
      .writes_weights = parameters.boolean("output.weights"),
      .writes_activations = parameters.boolean("output.activations")};
  const backprop::Graph& graph = project.simulator.graph();
  project.starting_weights = read_starting_weights(parameters, graph, inputs);
  project.log_every = read_log_every(parameters, project.sweeps, patterns);
  project.training = prepared(training, project.simulator, inputs);
  project.test = prepared(test, project.simulator, inputs);
  check_test_size(project, parameters);
  const std::shared_ptr<const Material> as_read = remembered(test, graph, inputs);
  const std::vector<float>& targets = as_read->patterns.targets;
  project.has_test_targets =
      std::any_of(targets.begin(), targets.end(), [](float target) { return !std::isnan(target); });
  project.items = name_items(as_read->patterns, parameters, inputs);
  if (project.sweeps > 0) warn_of_obstacles(project.simulator, training, inputs);
  if (const std::string warning =
          sampling_warning(project.simulator.regime().generator, order, patterns);
      !warning.empty())
    inputs.note(warning);
  return project;
}

}  // namespace deltalab::tlearn
