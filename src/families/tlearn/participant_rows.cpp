#include "families/tlearn/participant_rows.h"

#include "core/lists.h"
#include "families/tlearn/architecture.h"

namespace deltalab::tlearn {
namespace {

// A row of a large table, with text given by its place among the column's levels. It may leave
// later columns to the caller.
template <class... Cells>
void push_row(Table& table, Cells... cells) {
  auto column = table.columns.begin();
  ((column++)->values.push_back(static_cast<double>(cells)), ...);
}

Column whole(const char* name) { return {name, ColumnType::kInteger}; }

Column levelled(const char* name, std::vector<std::string> levels = {}) {
  return {name, ColumnType::kText, {}, std::move(levels)};
}

}  // namespace

Score score_of(const Phase& phase, const Outcome& outcome) {
  if (outcome.diverged) return {.solved = phase.test.has_targets ? 0 : kMissing};
  return scores_of(outcome.responses)[0];
}

ParticipantRows::ParticipantRows(const Project& project)
    : project_(project), graph_(project.graph()) {
  const Column participant = whole("participant");
  const Column phase = levelled("phase", mapped(project.phases, &Phase::name));
  Column item = levelled("item");
  Column kind = levelled("kind");
  for (const Phase& each : project.phases) {
    offsets_.push_back({item.levels.size(), kind.levels.size()});
    item.levels.insert(item.levels.end(), each.test.items.labels.begin(),
                       each.test.items.labels.end());
    kind.levels.insert(kind.levels.end(), each.test.kinds.labels.begin(),
                       each.test.kinds.labels.end());
  }
  Column from = levelled("from");
  if (project.writes_weights ||
      project.any_phase([](const Phase& each) { return !each.lesion.is_empty(); }))
    for (uint32_t slot = 0; slot < graph_.slots(); ++slot)
      from.levels.push_back(slot_name(graph_, slot));

  trials_ = {"trials",
             {participant,
              phase,
              whole("trial"),
              item,
              kind,
              whole("position"),
              {"error"},
              whole("correct"),
              levelled("target"),
              levelled("response")}};
  participants_ = {"participants",
                   {participant,
                    phase,
                    whole("tlearn_seed"),
                    whole("sweeps"),
                    {"error"},
                    {"accuracy"},
                    whole("solved")}};
  lesions_ = {"lesions", {participant, phase, whole("node"), whole("to"), from}};
  weights_ = {"weights", {participant, phase, whole("to"), from, {"weight"}}};
  activations_ = {"activations",
                  {participant,
                   phase,
                   whole("trial"),
                   item,
                   whole("node"),
                   levelled("name", project.writes_activations ? project.unit_names
                                                               : std::vector<std::string>()),
                   levelled("role", role_names()),
                   {"activation"},
                   {"target"}}};
  tests_ = {"tests", {participant, phase, whole("sweep"), kind, {"error"}, {"accuracy"}}};
}

void ParticipantRows::add(size_t phase, const Outcome& outcome) {
  const Score score = score_of(project_.phases[phase], outcome);
  push_row(participants_, outcome.participant, phase, outcome.seed, outcome.sweeps, score.error,
           score.accuracy, score.solved);
  add_lesions(phase, outcome);
  if (outcome.diverged) return;
  for (size_t c = 0; c < outcome.weights.size() && project_.writes_weights; ++c)
    push_row(weights_, outcome.participant, phase, graph_.connections[c].to + 1,
             graph_.connections[c].from, outcome.weights[c]);
  add_tests(phase, outcome);
  if (project_.writes_trials) add_trials(phase, outcome);
  if (!outcome.responses.activations.empty()) add_activations(phase, outcome);
}

void ParticipantRows::add_lesions(size_t phase, const Outcome& outcome) {
  for (const uint32_t node : outcome.damage.nodes)
    push_row(lesions_, outcome.participant, phase, node + 1, kMissing, kMissing);
  if (!project_.phases[phase].lesion.lists_connections()) return;
  for (const uint32_t c : outcome.damage.connections)
    push_row(lesions_, outcome.participant, phase, kMissing, graph_.connections[c].to + 1,
             graph_.connections[c].from);
}

void ParticipantRows::add_tests(size_t phase, const Outcome& outcome) {
  const Phase& own = project_.phases[phase];
  const size_t kinds = std::max<size_t>(own.test.kinds.labels.size(), 1);
  for (size_t index = 0; index < outcome.tests.size(); ++index)
    push_row(tests_, outcome.participant, phase,
             own.earlier_sweeps + own.test_sweeps[index / kinds],
             own.test.has_kinds() ? offsets_[phase].kind + index % kinds : kMissing,
             outcome.tests[index].error, outcome.tests[index].accuracy);
}

void ParticipantRows::add_trials(size_t phase, const Outcome& outcome) {
  const TestSet& test = project_.phases[phase].test;
  const Responses& responses = outcome.responses;
  Column& targets = trials_.columns[trials_.columns.size() - 2];
  for (size_t pattern = 0; pattern < test.size(); ++pattern) {
    push_row(trials_, outcome.participant, phase, pattern + 1,
             offsets_[phase].item + test.items.of_pattern[pattern],
             test.has_kinds() ? offsets_[phase].kind + test.kinds.of_pattern[pattern] : kMissing,
             test.positions.empty() ? kMissing : test.positions[pattern], responses.errors[pattern],
             responses.correct[pattern]);
    if (test.code.empty()) continue;
    targets.add_text(test.target(pattern));
    trials_.columns.back().add_text(
        test.response(pattern, test.symbols_at(responses.symbols, pattern)));
  }
}

void ParticipantRows::add_activations(size_t phase, const Outcome& outcome) {
  const TestSet& test = project_.phases[phase].test;
  const std::vector<Role> roles = node_roles(graph_);
  const std::vector<int32_t> columns = graph_.output_columns();
  for (size_t pattern = 0; pattern < test.size(); ++pattern)
    for (uint32_t node = 0; node < graph_.nodes(); ++node)
      push_row(activations_, outcome.participant, phase, pattern + 1,
               offsets_[phase].item + test.items.of_pattern[pattern], node + 1,
               project_.unit_names[graph_.slot_of(node)].empty() ? kMissing : graph_.slot_of(node),
               roles[node], outcome.responses.activations[pattern * graph_.nodes() + node],
               columns[node] == backprop::kNotOutput
                   ? kMissing
                   : test.as_read->targets_of(pattern)[columns[node]]);
}

std::vector<Table> ParticipantRows::tables() && {
  std::vector<std::string> unused;
  if (!project_.has_phases()) unused.emplace_back("phase");
  if (!project_.names_units()) unused.emplace_back("name");
  if (!project_.any_phase([](const Phase& phase) { return phase.test.has_kinds(); }))
    unused.emplace_back("kind");
  // Positions that come from a .reset file are left out, so that such a project's table keeps the
  // columns that it was published with.
  if (!project_.any_phase(
          [](const Phase& phase) { return !phase.test.as_read->sequences.empty(); }))
    unused.emplace_back("position");
  if (project_.notation.symbols.outputs.empty()) trials_.columns.resize(trials_.columns.size() - 2);

  std::vector<Table> tables;
  const auto keep = [&](Table& table, bool is_wanted) {
    std::erase_if(table.columns,
                  [&](const Column& column) { return is_among(unused, column.name); });
    if (is_wanted) tables.push_back(std::move(table));
  };
  keep(trials_, project_.writes_trials);
  keep(participants_, true);
  keep(lesions_, project_.any_phase([](const Phase& phase) { return !phase.lesion.is_empty(); }));
  keep(weights_, project_.writes_weights);
  keep(activations_, project_.writes_activations);
  keep(tests_, project_.any_phase([](const Phase& phase) { return !phase.test_sweeps.empty(); }));
  return tables;
}

}  // namespace deltalab::tlearn
