#include "families/tlearn/example.h"

#include "core/lists.h"
#include "families/tlearn/architecture.h"

namespace deltalab::tlearn {
namespace {

// The selected hidden nodes, or all of them if the selection has none.
std::vector<uint32_t> probed_nodes(const Configuration& configuration) {
  const std::vector<Role> roles = node_roles(configuration.graph);
  std::vector<uint32_t> nodes = configuration.selected;
  std::erase_if(nodes, [&](uint32_t node) { return roles[node] != Role::kHidden; });
  if (!nodes.empty()) return nodes;
  for (uint32_t node = 0; node < roles.size(); ++node)
    if (roles[node] == Role::kHidden) nodes.push_back(node);
  return nodes;
}

Table example_weights(const backprop::Graph& graph, const PhaseTally& tally) {
  std::vector<float> weights(tally.size("example weights"));
  for (size_t c = 0; c < weights.size(); ++c)
    weights[c] = static_cast<float>(tally.at("example weights", c).mean());
  Table table = weight_table(graph, weights);
  table.name = "example_weights";
  return table;
}

std::vector<double> tallied_activations(const PhaseTally& tally) {
  std::vector<double> activations(tally.size("example nodes"));
  for (size_t cell = 0; cell < activations.size(); ++cell)
    activations[cell] = tally.at("example nodes", cell).mean();
  return activations;
}

// [item][input], for the first `items`.
std::vector<Average> mean_inputs(const TestSet& test, size_t items) {
  const size_t width = test.as_read->inputs_of(0).size();
  std::vector<Average> means(items * width);
  for (size_t pattern = 0; pattern < test.size(); ++pattern)
    for (size_t unit = 0, item = test.items.of_pattern[pattern]; unit < width && item < items;
         ++unit)
      means[item * width + unit].add(test.as_read->inputs_of(pattern)[unit]);
  return means;
}

Table example_activations(const Project& project, const PhaseTally& tally) {
  constexpr size_t kMostCells = 10'000;
  constexpr size_t kMostInputsShown = 500;
  const backprop::Graph& graph = project.graph();
  const bool shows_inputs = graph.inputs <= kMostInputsShown;
  const uint32_t first = shows_inputs ? 1 : graph.slot_of(0);
  const size_t items =
      std::min(tally.size("example nodes") / graph.nodes(), kMostCells / (graph.slots() - first));
  const std::vector<Average> inputs = mean_inputs(tally.phase.test, shows_inputs ? items : 0);
  const std::vector<std::string> roles = slot_roles(graph);
  const std::vector<int> depths = slot_depths(graph);
  constexpr ColumnType kText = ColumnType::kText;
  Table table{"example_activations",
              {{"item", kText},
               {"node", kText},
               {"name", kText},
               {"role", kText},
               {"depth", ColumnType::kInteger},
               {"activation"}}};
  for (size_t item = 0; item < items; ++item) {
    for (uint32_t slot = first; slot < graph.slots(); ++slot) {
      const bool is_node = graph.is_node(slot);
      table.add_row()
          .text("item", tally.phase.test.items.labels[item])
          .text("node", slot_name(graph, slot))
          .text("name", project.unit_names[slot])
          .text("role", roles[slot])
          .integer("depth", depths[slot])
          .real("activation",
                is_node
                    ? tally.at("example nodes", item * graph.nodes() + graph.node_at(slot)).mean()
                    : inputs[item * graph.inputs + slot - 1].mean());
    }
  }
  return table;
}

std::vector<int32_t> tallied_symbols(const PhaseTally& tally, const std::string& series,
                                     size_t row) {
  std::vector<int32_t> symbols(tally.phase.test.code.slots.size());
  for (size_t slot = 0; slot < symbols.size(); ++slot)
    symbols[slot] = static_cast<int32_t>(tally.at(series, row * symbols.size() + slot).mean());
  return symbols;
}

Table example_responses(const PhaseTally& tally) {
  const TestSet& test = tally.phase.test;
  constexpr ColumnType kText = ColumnType::kText;
  constexpr ColumnType kWhole = ColumnType::kInteger;
  Table table{"example_responses",
              {{"sweep", kWhole},
               {"trial", kWhole},
               {"item", kText},
               {"target", kText},
               {"response", kText},
               {"correct", kWhole}}};
  for (size_t row = 0; row < tally.size("new sweep"); ++row) {
    const auto pattern = static_cast<size_t>(tally.at("new pattern", row).mean());
    table.add_row()
        .integer("sweep", tally.phase.earlier_sweeps + tally.at("new sweep", row).mean())
        .integer("trial", pattern + 1)
        .text("item", test.items.label(pattern))
        .text("target", test.target(pattern))
        .text("response", test.response(pattern, tallied_symbols(tally, "new symbols", row)))
        .integer("correct", tally.at("new correct", row).mean());
  }
  return table;
}

}  // namespace

backprop::States hidden_states(const Phase& phase, std::span<const double> item_activations) {
  const size_t all_nodes = phase.simulator.graph().nodes();
  const std::vector<uint32_t> nodes = probed_nodes(phase.simulator.configuration());
  const size_t items = nodes.empty() ? 0 : item_activations.size() / all_nodes;
  backprop::States states;
  for (size_t item = 0; item < items; ++item) {
    states.items.push_back(phase.test.items.labels[item]);
    states.points.push_back(
        mapped(nodes, [&](uint32_t node) { return item_activations[item * all_nodes + node]; }));
  }
  return states;
}

void tally_example(const Phase& phase, const Outcome& outcome, Tally& tally) {
  const auto add = [&](const char* series, const auto& values) {
    add_each(tally, phase.series(series), values);
  };
  add("example curve", outcome.curve);
  add("example nodes", outcome.responses.item_activations);
  add("example weights",
      std::span(outcome.weights).first(std::min(outcome.weights.size(), kMostWeightsSummarised)));
  if (phase.test.code.empty()) return;
  const size_t patterns = phase.test.summarised_patterns();
  add("example symbols",
      std::span(outcome.responses.symbols).first(patterns * phase.test.code.slots.size()));
  add("example correct", std::span(outcome.responses.correct).first(patterns));
  add("new sweep", mapped(outcome.new_responses, &NewResponse::sweep));
  add("new pattern", mapped(outcome.new_responses, &NewResponse::pattern));
  add("new correct", mapped(outcome.new_responses, &NewResponse::correct));
  std::vector<int32_t> symbols;
  for (const NewResponse& response : outcome.new_responses)
    symbols.insert(symbols.end(), response.symbols.begin(), response.symbols.end());
  add("new symbols", symbols);
}

std::string example_response(const PhaseTally& tally, size_t pattern) {
  if (tally.size("example symbols") == 0) return "";
  return tally.phase.test.response(pattern, tallied_symbols(tally, "example symbols", pattern));
}

std::vector<Table> example_tables(const Project& project, const PhaseTally& tally) {
  const backprop::States states = hidden_states(tally.phase, tallied_activations(tally));
  std::vector<Table> tables{example_weights(project.graph(), tally),
                            example_activations(project, tally),
                            backprop::principal_components("example_components", states),
                            backprop::cluster_tree("example_clusters", states)};
  if (!tally.phase.test.code.empty() && !tally.phase.test_sweeps.empty())
    tables.push_back(example_responses(tally));
  return tables;
}

}  // namespace deltalab::tlearn
