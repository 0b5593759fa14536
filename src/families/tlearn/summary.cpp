#include "families/tlearn/summary.h"

#include <cmath>

#include "backprop/hidden_space.h"
#include "core/text.h"
#include "families/tlearn/architecture.h"
#include "families/tlearn/divergence.h"
#include "families/tlearn/obstacles.h"

namespace deltalab::tlearn {
namespace {

template <class Values>
void add_each(Tally& tally, std::string_view series, const Values& values) {
  const std::span<Moments> cells = tally.cells(series, values.size());
  for (size_t index = 0; index < values.size(); ++index) cells[index].add(values[index]);
}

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

Table error_curve(const Project& project, const Tally& everyone) {
  Table table{"error_curve"};
  // The first row is made even without a curve, so that the table has its columns.
  for (size_t point = 0; point < std::max<size_t>(everyone.size("curve"), 1); ++point)
    table.add_row()
        .integer("sweep", (point + 1) * project.log_every)
        .estimate("error", mean_estimate(everyone.at("curve", point)))
        .real("example", everyone.at("example curve", point).mean());
  return everyone.size("curve") > 0 ? table : table.select_rows({});
}

Table outputs_by_item(const Project& project, const Tally& everyone) {
  const backprop::Graph& graph = project.simulator.graph();
  const size_t outputs = project.summarised_outputs();
  std::vector<Moments> targets(project.summarised_items() * outputs);
  for (size_t pattern = 0; pattern < project.items.of_pattern.size(); ++pattern)
    if (const size_t item = project.items.of_pattern[pattern]; item < project.summarised_items())
      for (size_t column = 0; column < outputs; ++column)
        targets[item * outputs + column].add(project.test_targets(pattern)[column]);

  Table table{"outputs"};
  for (size_t item = 0; item < project.summarised_items(); ++item) {
    for (size_t column = 0; column < outputs; ++column) {
      const size_t cell = item * outputs + column;
      const uint32_t node = graph.outputs[column];
      table.add_row()
          .text("item", project.items.labels[item])
          .integer("node", node + 1)
          .real("target", targets[cell].mean())
          .estimate("activation", mean_estimate(everyone.at("outputs", cell)))
          .real("example", everyone.at("example nodes", item * graph.nodes() + node).mean());
    }
  }
  return table;
}

Table example_weights(const backprop::Graph& graph, const Tally& everyone) {
  Table table{"example_weights",
              {{"to", ColumnType::kInteger}, {"from", ColumnType::kText}, {"weight"}}};
  for (size_t c = 0; c < everyone.size("example weights"); ++c)
    table.add_row()
        .integer("to", graph.connections[c].to + 1)
        .text("from", slot_name(graph, graph.connections[c].from))
        .real("weight", everyone.at("example weights", c).mean());
  return table;
}

void add_hidden_space(const Project& project, const Tally& everyone, std::vector<Table>& tables) {
  const size_t all_nodes = project.simulator.graph().nodes();
  const std::vector<uint32_t> nodes = probed_nodes(project.simulator.configuration());
  const size_t items = nodes.empty() ? 0 : everyone.size("example nodes") / all_nodes;
  backprop::States states;
  for (size_t item = 0; item < items; ++item) {
    states.items.push_back(project.items.labels[item]);
    std::vector<double>& point = states.points.emplace_back();
    for (const uint32_t node : nodes)
      point.push_back(everyone.at("example nodes", item * all_nodes + node).mean());
  }
  tables.push_back(backprop::principal_components("example_components", states));
  tables.push_back(backprop::cluster_tree("example_clusters", states));
}

std::vector<std::string> findings(const Project& project, const Tally& everyone) {
  std::vector<std::string> sentences;
  const Moments solved = everyone.at("solved");
  if (solved.count > 0) {
    sentences.push_back(fmt::format(
        "{} of {} got every test pattern right, with each output within {} of its target.",
        std::llround(solved.sum()), counted(solved.count, "network"), project.tolerance));
    sentences.push_back(
        fmt::format("On average {:.1f}% of test patterns were right, and the RMS "
                    "error was {:.3f}.",
                    100 * everyone.at("accuracy").mean(), everyone.at("error").mean()));
  }
  if (project.stop_below > 0 && everyone.at("sweeps").count > 0)
    sentences.push_back(fmt::format("Training took {} on average, of at most {}.",
                                    counted(std::llround(everyone.at("sweeps").mean()), "sweep"),
                                    project.sweeps));
  else if (project.sweeps > 0)
    sentences.push_back(fmt::format("Training took {}.", counted(project.sweeps, "sweep")));
  if (project.lesion.cuts_anything()) sentences.push_back(project.lesion.finding());
  return sentences;
}

std::vector<std::string> warnings(const Project& project) {
  const backprop::Graph& graph = project.simulator.graph();
  std::vector<std::string> sentences = project.lesion.warnings();
  if (ends_before_update(project.simulator.regime(), project.sweeps))
    sentences.emplace_back(
        "Nothing was learnt: training ends before model.update_every is reached.");
  const auto note_cut = [&](size_t all, size_t most, std::string_view noun, std::string_view key) {
    if (all > most)
      sentences.push_back(
          fmt::format("The report and its tables show the first {} of {}; {} = true "
                      "writes them all.",
                      counted(most, noun), all, key));
  };
  note_cut(project.items.labels.size(), kMostItemsSummarised, "item", "output.activations");
  note_cut(graph.outputs.size(), kMostOutputsSummarised, "output", "output.activations");
  note_cut(graph.connections.size(), kMostWeightsSummarised, "weight", "output.weights");
  return sentences;
}

}  // namespace

Score score_of(const Project& project, const Outcome& outcome) {
  if (outcome.diverged) return {.solved = project.has_test_targets ? 0 : kMissing};
  Moments squares;
  Moments correct;
  for (const double error : outcome.errors) squares.add(error * error);
  for (const double right : outcome.correct) correct.add(right);
  if (correct.count == 0) return {};
  const double right = std::round(correct.sum());
  return {std::sqrt(squares.mean()), right / correct.count, right == correct.count ? 1.0 : 0.0};
}

void add_to_tally(const Project& project, const Outcome& outcome, Tally& tally) {
  const Score score = score_of(project, outcome);
  tally.cell("solved").add(score.solved);
  if (outcome.diverged) {
    tally_divergence(outcome.sweeps, tally);
    return;
  }
  tally.cell("error").add(score.error);
  tally.cell("accuracy").add(score.accuracy);
  tally.cell("sweeps").add(outcome.sweeps);
  add_each(tally, "curve", outcome.curve);

  const backprop::Graph& graph = project.simulator.graph();
  const size_t outputs = project.summarised_outputs();
  const std::span<Moments> cells = tally.cells("outputs", project.summarised_items() * outputs);
  for (size_t cell = 0; cell < cells.size(); ++cell)
    cells[cell].add(
        outcome.item_activations[cell / outputs * graph.nodes() + graph.outputs[cell % outputs]]);

  if (outcome.participant != project.example) return;
  add_each(tally, "example curve", outcome.curve);
  add_each(tally, "example nodes", outcome.item_activations);
  add_each(
      tally, "example weights",
      std::span(outcome.weights).first(std::min(outcome.weights.size(), kMostWeightsSummarised)));
}

PointSummary summarise_project(const Project& project, const Tally& everyone) {
  const backprop::Graph& graph = project.simulator.graph();
  Table summary{"summary"};
  summary.add_row()
      .integer("participants", everyone.at("sweeps").count)
      .estimate("error", mean_estimate(everyone.at("error")))
      .estimate("accuracy", mean_share_estimate(everyone.at("accuracy")))
      .estimate("solved", share_estimate(everyone.at("solved")))
      .estimate("sweeps", mean_estimate(everyone.at("sweeps")));
  PointSummary result{
      .tables = {summary, error_curve(project, everyone), outputs_by_item(project, everyone),
                 example_weights(graph, everyone)},
      .headline = {"error", "accuracy", "solved"},
      .findings = findings(project, everyone),
      .warnings = warnings(project)};
  if (project.stop_below > 0) result.headline.emplace_back("sweeps");
  add_hidden_space(project, everyone, result.tables);
  for (Table& table : architecture_tables(graph)) result.tables.push_back(std::move(table));
  summarise_divergence(project.simulator, everyone, everyone.at("sweeps").count, result);
  return result;
}

}  // namespace deltalab::tlearn
