#include "experiment/runner.h"

#include <algorithm>

#include "base/text.h"

namespace deltalab {
namespace {

constexpr size_t kSummarisedPoints = 10000;
constexpr int64_t kDetailedPoints = 12;
constexpr size_t kDetailedCells = 1'000'000;
constexpr size_t kListedWarnings = 4;

void keep_warnings(const std::vector<std::string>& warnings, const Plan& plan, int64_t point,
                   RunState& state) {
  const std::string point_label = plan.sweep().label(point);
  for (const std::string& warning : warnings) {
    if (point_label.empty())
      state.digest.warnings.push_back(warning);
    else if (state.digest.warnings.size() < plan.outline().warnings.size() + kListedWarnings)
      state.digest.warnings.push_back(fmt::format("at {}: {}", point_label, warning));
    else
      ++state.unlisted_warnings;
  }
}

void add_to_digest(const PointSummary& summary, Digest& digest) {
  size_t cells = 0;
  for (const Table& table : digest.tables) cells += table.rows() * table.columns.size();
  const bool in_detail = digest.detailed_points < kDetailedPoints && cells < kDetailedCells;
  digest.detailed_points += in_detail;
  const Table* summaries = find_table(digest.tables, "summary");
  const bool summarised = summaries == nullptr || summaries->rows() < kSummarisedPoints;
  for (const Table& table : summary.tables)
    if (table.name == "summary" ? summarised : in_detail) append_table(digest.tables, table);
  for (const std::string& column : summary.headline)
    if (std::find(digest.headline.begin(), digest.headline.end(), column) == digest.headline.end())
      digest.headline.push_back(column);
  if (digest.swept.empty()) digest.findings = summary.findings;
}

void finish_point(const Plan& plan, int64_t point, const Simulation& simulation, RunState& state,
                  Sink& sink) {
  PointSummary summary = simulation.summarise(state.tally);
  state.tally = {};
  plan.conform(point, summary.tables);
  if (!summary.failure.empty()) {
    if (plan.outline().swept.empty()) reject({}, "{}", summary.failure);
    summary.warnings = {summary.failure};
  }
  keep_warnings(summary.warnings, plan, point, state);
  add_to_digest(summary, state.digest);
  sink.accept(std::move(summary.tables))();
}

}  // namespace

Commit MemorySink::accept(std::vector<Table> added) {
  return [this, added = std::move(added)] {
    for (const Table& table : added) append_table(tables, table);
  };
}

Digest run_plan(const Plan& plan, RunState state, const Execution& execution, Sink& sink,
                const Monitor& monitor) {
  const auto work = [&](int64_t index, const Monitor& worker) -> Commit {
    const Chunk chunk = plan.chunk(index);
    const std::shared_ptr<const Simulation> simulation = plan.simulation(chunk.point);
    ChunkResult result = execution.source ? execution.source(index, worker)
                                          : simulation->simulate(chunk.participants, worker);
    plan.conform(chunk.point, result.tables);
    return [&, chunk, simulation, tally = std::move(result.tally),
            store_rows = sink.accept(std::move(result.tables))] {
      store_rows();
      state.tally.merge(tally);
      if (chunk.ends_point) finish_point(plan, chunk.point, *simulation, state, sink);
      ++state.next_chunk;
      sink.reached(state);
    };
  };
  // A waiting chunk keeps its point's simulation alive, so only about a point a thread may wait.
  const auto backlog = static_cast<int>(std::clamp<int64_t>(
      plan.chunk_count() / std::max<int64_t>(plan.outline().points, 1), 1, kUsualBacklog));
  run_in_order(state.next_chunk, plan.chunk_count(), execution.source ? 1 : execution.threads, work,
               execution.task, monitor, backlog);
  if (state.unlisted_warnings > 0)
    state.digest.warnings.push_back(fmt::format("and {} at later sweep points; see summary.csv",
                                                counted(state.unlisted_warnings, "more warning")));
  return std::move(state.digest);
}

}  // namespace deltalab
