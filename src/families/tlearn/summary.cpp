#include "families/tlearn/summary.h"

#include "core/text.h"
#include "families/tlearn/architecture.h"
#include "families/tlearn/breakdowns.h"
#include "families/tlearn/divergence.h"
#include "families/tlearn/example.h"
#include "families/tlearn/findings.h"
#include "families/tlearn/obstacles.h"
#include "families/tlearn/participant_rows.h"
#include "page/chart.h"

namespace deltalab::tlearn {
namespace {

Table overall_scores(const PhaseTally& tally) {
  Table summary{"summary"};
  summary.add_row()
      .integer("participants", tally.networks())
      .estimate({"error", "Test error", "RMS error"}, mean_estimate(tally.at("error")))
      .estimate({"accuracy", "Test accuracy", "Share right"},
                mean_share_estimate(tally.at("accuracy")))
      .estimate({"solved", "Networks that solved the task", "Share of networks"},
                share_estimate(tally.at("solved")))
      .estimate({"sweeps", "Length of training", "Sweeps"}, mean_estimate(tally.at("sweeps")));
  return summary;
}

Table error_curve(const PhaseTally& tally) {
  Table table{"error_curve"};
  // The first row is made even without a curve, so that the table has its columns.
  for (size_t point = 0; point < std::max<size_t>(tally.size("curve"), 1); ++point)
    table.add_row()
        .integer("sweep", tally.phase.earlier_sweeps + (point + 1) * tally.phase.log_every)
        .estimate("error", mean_estimate(tally.at("curve", point)))
        .real("example", tally.at("example curve", point).mean());
  return tally.size("curve") > 0 ? table : table.select_rows({});
}

Table outputs_by_item(const Project& project, const PhaseTally& tally) {
  const backprop::Graph& graph = project.graph();
  const TestSet& test = tally.phase.test;
  const size_t outputs = tally.phase.summarised_outputs();
  std::vector<Moments> targets(test.summarised_items() * outputs);
  for (size_t pattern = 0; pattern < test.size(); ++pattern)
    if (const size_t item = test.items.of_pattern[pattern]; item < test.summarised_items())
      for (size_t column = 0; column < outputs; ++column)
        targets[item * outputs + column].add(test.as_read->targets_of(pattern)[column]);

  Table table{"outputs"};
  const bool has_names = project.names_units();
  for (size_t item = 0; item < test.summarised_items(); ++item) {
    for (size_t column = 0; column < outputs; ++column) {
      const size_t cell = item * outputs + column;
      const uint32_t node = graph.outputs[column];
      RowWriter row =
          table.add_row().text("item", test.items.labels[item]).integer("node", node + 1);
      if (has_names) row.text("name", project.unit_names[graph.slot_of(node)]);
      row.real("target", targets[cell].mean())
          .estimate("activation", mean_estimate(tally.at("outputs", cell)))
          .real("example", tally.at("example nodes", item * graph.nodes() + node).mean());
    }
  }
  return table;
}

void add_warnings(const Phase& phase, std::vector<std::string>& all) {
  const backprop::Graph& graph = phase.simulator.graph();
  std::vector<std::string> sentences = phase.lesion.warnings();
  if (ends_before_update(phase.simulator.regime(), phase.sweeps))
    sentences.emplace_back(
        "Nothing was learnt: training ends before model.update_every is reached.");
  for (std::string& sentence : sentences)
    if (!phase.name.empty()) sentence.insert(0, fmt::format("'{}': ", phase.name));
  const auto note_cut = [&](size_t count, size_t most, std::string_view noun,
                            std::string_view key) {
    if (count > most)
      sentences.push_back(fmt::format(
          "The report and its tables show the first {} of {}; {} = true writes them all.",
          counted(most, noun), count, key));
  };
  note_cut(phase.test.items.labels.size(), kMostItemsSummarised, "item", "output.activations");
  note_cut(graph.outputs.size(), kMostOutputsSummarised, "output", "output.activations");
  note_cut(graph.connections.size(), kMostWeightsSummarised, "weight", "output.weights");
  for (const std::string& sentence : sentences)
    if (!is_among(all, sentence)) all.push_back(sentence);
}

void tally_outputs(const Phase& phase, const Responses& responses, Tally& tally) {
  const backprop::Graph& graph = phase.simulator.graph();
  const size_t outputs = phase.summarised_outputs();
  const std::span<Moments> cells =
      tally.cells(phase.series("outputs"), phase.test.summarised_items() * outputs);
  for (size_t cell = 0; cell < cells.size(); ++cell)
    cells[cell].add(
        responses.item_activations[cell / outputs * graph.nodes() + graph.outputs[cell % outputs]]);
}

}  // namespace

ProjectSummariser::ProjectSummariser(const Project& project) : project_(project) {
  for (const Phase& phase : project.phases) breakdowns_.emplace_back(phase);
}

void ProjectSummariser::add(std::span<const Outcome> outcomes, Tally& tally) const {
  for (size_t index = 0; index < project_.phases.size() && !outcomes.empty(); ++index) {
    const Phase& phase = project_.phases[index];
    // One that diverged solves no later phase either.
    const Outcome& outcome = outcomes[std::min(index, outcomes.size() - 1)];
    const Score score = score_of(phase, outcome);
    tally.cell(phase.series("solved")).add(score.solved);
    if (outcome.diverged) {
      if (index < outcomes.size()) tally_divergence(phase.earlier_sweeps + outcome.sweeps, tally);
      continue;
    }
    tally.cell(phase.series("error")).add(score.error);
    tally.cell(phase.series("accuracy")).add(score.accuracy);
    tally.cell(phase.series("sweeps")).add(outcome.sweeps);
    add_each(tally, phase.series("curve"), outcome.curve);
    tally_outputs(phase, outcome.responses, tally);
    breakdowns_[index].add(outcome, tally);
    if (outcome.participant == project_.example) tally_example(phase, outcome, tally);
  }
}

PointSummary ProjectSummariser::summarise(const Tally& everyone) const {
  const PhaseTally last{project_.phases.back(), everyone};
  PointSummary result{.tables = {overall_scores(last)},
                      .headline = {"error"},
                      .findings = project_findings(project_, everyone)};
  if (is_judged_by_accuracy(last)) result.headline = {"error", "accuracy", "solved"};
  if (last.phase.stop_below > 0) result.headline.emplace_back("sweeps");

  const Phase* fastest = project_.phases.data();
  for (size_t index = 0; index < project_.phases.size(); ++index) {
    const Phase& phase = project_.phases[index];
    const PhaseTally tally{phase, everyone};
    std::vector<Table> tables{error_curve(tally), outputs_by_item(project_, tally)};
    if (project_.has_phases()) tables.emplace_back(overall_scores(tally)).name = "phases";
    for (const auto& more : {breakdowns_[index].tables(tally), example_tables(project_, tally)})
      tables.insert(tables.end(), more.begin(), more.end());
    for (Table& table : tables) {
      if (project_.has_phases())
        table.columns.insert(table.columns.begin(),
                             constant_column("phase", phase.name, table.rows()));
      append_table(result.tables, table);
    }
    add_warnings(phase, result.warnings);
    if (phase.simulator.regime().learning.rate > fastest->simulator.regime().learning.rate)
      fastest = &phase;
  }
  for (Table& table : architecture_tables(project_.graph()))
    result.tables.push_back(std::move(table));
  summarise_divergence(fastest->simulator, everyone, last.networks(), result);
  return result;
}

}  // namespace deltalab::tlearn
