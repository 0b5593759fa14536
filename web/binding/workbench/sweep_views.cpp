#include "sweep_views.h"

#include "trees.h"

namespace deltalab::web {
namespace {

struct SweepView {
  std::string item;  // may be empty
  std::vector<float> inputs;
  std::vector<float> nodes;
  std::vector<float> targets;
  double correct = kMissing;
};

std::string spelt_exactly(const tlearn::Code& code, std::span<const float> values) {
  return code.empty() || values.empty() ? "" : code.spelt(code.exact(values.data()));
}

Settings view_tree(const tlearn::Project& project, const SweepView& view) {
  const tlearn::Symbols& symbols = project.notation.symbols;
  const std::vector<float> outputs =
      mapped(project.graph().outputs, [&](uint32_t node) { return view.nodes[node]; });
  std::vector<float> activations{1};  // by slot, so the bias comes first
  activations.insert(activations.end(), view.inputs.begin(), view.inputs.end());
  activations.insert(activations.end(), view.nodes.begin(), view.nodes.end());
  return Settings::section(
      {{"item", view.item.empty() ? spelt_exactly(symbols.inputs, view.inputs) : view.item},
       {"target", spelt_exactly(symbols.outputs, view.targets)},
       {"response", symbols.outputs.empty()
                        ? ""
                        : symbols.outputs.spelt(symbols.outputs.nearest(outputs.data()))},
       {"correct", view.correct},
       {"activations", list_of(activations)},
       {"targets", list_of(view.targets)}});
}

std::vector<float> copy_of(std::span<const float> values) { return {values.begin(), values.end()}; }

// The test's name for a pattern of the same file.
std::string item_of(const tlearn::Phase& phase, size_t pattern, std::span<const float> inputs) {
  const size_t place = phase.training->origin(pattern);
  const bool is_same =
      place < phase.test.size() && std::ranges::equal(phase.test.as_read->inputs_of(place), inputs);
  return is_same ? phase.test.items.label(place) : "";
}

}  // namespace

Settings last_sweep_tree(const SteppedTlearn& network) {
  const tlearn::Run* run = network.latest_run();
  if (run == nullptr || run->batch_size() == 0) return {};
  const backprop::Graph& graph = network.graph();
  const tlearn::Phase& phase = network.project().phases[0];
  const size_t sweep = run->batch_size() - 1;
  const size_t pattern = run->pattern(sweep, 0);
  // Under backpropagation through time, the last copy has the present pattern.
  const size_t copy = phase.simulator.regime().copies - 1;
  SweepView view{
      .inputs =
          copy_of(phase.training->inputs_of(pattern).subspan(copy * graph.inputs, graph.inputs)),
      .targets = copy_of(phase.training->targets_of(pattern).last(graph.outputs.size()))};
  for (uint32_t node = 0; node < graph.nodes(); ++node)
    view.nodes.push_back(run->activation(sweep, copy, node, 0));
  view.item = item_of(phase, pattern, view.inputs);
  return view_tree(network.project(), view);
}

Settings test_pattern_tree(const tlearn::Project& project, const tlearn::Responses& responses,
                           size_t pattern) {
  const tlearn::TestSet& test = project.phases[0].test;
  const size_t nodes = project.graph().nodes();
  return view_tree(project,
                   {test.items.label(pattern), copy_of(test.as_read->inputs_of(pattern)),
                    copy_of(std::span(responses.activations).subspan(pattern * nodes, nodes)),
                    copy_of(test.as_read->targets_of(pattern)), responses.correct[pattern]});
}

Settings probe_tree(SteppedTlearn copy, const std::string& input) {
  copy.reset();
  const std::vector<double> all = copy.present(input, {}).activations;
  const auto first_node = all.begin() + copy.graph().inputs;
  return view_tree(copy.project(), {input, {all.begin(), first_node}, {first_node, all.end()}});
}

}  // namespace deltalab::web
