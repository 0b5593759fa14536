// net.cf, net.data, net.teach, and perhaps net.reset and start.wts; then a few sweeps of each
// algorithm that suits the network.
#include "families/tlearn/files/weight_file.h"
#include "families/tlearn/obstacles.h"
#include "families/tlearn/simulator.h"
#include "harness.h"

namespace deltalab::fuzz {
namespace {

using namespace tlearn;

void train(const Simulator& simulator, const Material& material,
           const std::optional<SavedWeights>& start) {
  constexpr int64_t kSweeps = 5;
  const backprop::Graph& graph = simulator.graph();
  wiring_obstacles(simulator);
  pattern_obstacles(graph, material.patterns);
  const Material prepared = simulator.prepared(material);
  Generator generator(GeneratorKind::kWindows, 1);
  const auto cohort = simulator.engine().make_cohort();
  simulator.set_weights(*cohort, 0, start ? start->weights : simulator.random_weights(generator));
  Run run(simulator, *cohort, prepared, {&generator, 1}, {.learn = true, .record = true});
  run.advance(kSweeps);
  const auto weights = simulator.weights(*cohort, 0);
  if (run.diverged_at(0) || !weights) return;

  constexpr size_t kMostLinesWritten = 2000;
  if (graph.nodes() * graph.slots() > kMostLinesWritten) return;
  const std::string saved = format_weights({kSweeps, *weights}, graph);
  std::vector<std::string> notes;
  try {
    require(parse_weights({"saved.wts", saved}, graph, notes).sweeps == kSweeps && notes.empty(),
            "saved weights are read back without remark");
  } catch (const InputError& error) {
    require(false, error.what());
  }
}

}  // namespace

void try_input(std::string_view input) {
  const FileInputs::Contents files = files_in(input);
  const auto file = [&](const char* name) {
    return files.contains(name) ? std::optional(SourceText{name, *files.at(name)}) : std::nullopt;
  };
  std::vector<std::string> notes;
  const Configuration configuration =
      parse_configuration(file("net.cf").value_or(SourceText{}), notes);
  Material material = parse_data(file("net.data").value_or(SourceText{}), configuration.graph);
  if (const auto teach = file("net.teach")) parse_teach(*teach, "net.data", true, material, notes);
  if (const auto reset = file("net.reset")) parse_reset(*reset, material);
  std::optional<SavedWeights> start;
  if (const auto weights = file("start.wts"))
    start = parse_weights(*weights, configuration.graph, notes);

  bool is_recurrent = false;
  for (const backprop::Connection& link : configuration.graph.connections)
    is_recurrent = is_recurrent || link.recurrent;
  train({configuration, {.learning = {.rate = 0.1F, .momentum = 0.5F}}}, material, start);
  train({configuration,
         {.learning = {.rate = 0.1F, .teacher_forcing = true, .rtrl = !is_recurrent},
          .copies = is_recurrent ? 3U : 1U}},
        material, start);
}

}  // namespace deltalab::fuzz
