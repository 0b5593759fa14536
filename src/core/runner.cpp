#include "core/runner.h"

#include <algorithm>

#include "core/memory.h"
#include "core/text.h"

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
      state.summary.warnings.push_back(warning);
    else if (state.summary.warnings.size() < plan.outline().warnings.size() + kListedWarnings)
      state.summary.warnings.push_back(fmt::format("at {}: {}", point_label, warning));
    else
      ++state.unlisted_warnings;
  }
}

void add_to_run(const PointSummary& point, RunSummary& run) {
  size_t cells = 0;
  for (const Table& table : run.tables) cells += table.rows() * table.columns.size();
  const bool in_detail = run.detailed_points < kDetailedPoints && cells < kDetailedCells;
  run.detailed_points += in_detail;
  const Table* summaries = find_table(run.tables, "summary");
  const bool summarised = summaries == nullptr || summaries->rows() < kSummarisedPoints;
  for (const Table& table : point.tables)
    if (table.name == "summary" ? summarised : in_detail) append_table(run.tables, table);

  for (const std::string& column : point.headline)
    if (!is_among(run.headline, column)) run.headline.push_back(column);
  if (run.swept.empty()) run.findings = point.findings;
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
  add_to_run(summary, state.summary);
  sink.accept(std::move(summary.tables))();
}

class MemorySink final : public Sink {
 public:
  explicit MemorySink(const Plan& plan) : tables(plan.headers()), chunks_(plan.chunk_count()) {}

  Commit accept(std::vector<Table> added) override {
    return [this, added = std::move(added)] {
      for (const Table& table : added) append_table(tables, table);
    };
  }

  void reached(const RunState& state) override {
    double cells = 0;
    for (const Table& table : tables)
      if (table.name == "trials" || table.name == "participants")
        cells += table.rows() * table.columns.size();
    const double bytes = sizeof(double) * cells * chunks_ / state.next_chunk;
    constexpr std::string_view kWhat =
        "keeping every row, rather than writing to a folder or setting output.trials to false,";
    require_allowance(bytes, {}, kWhat);  // first, since a host with folders would manage
    require_memory(bytes, {}, kWhat);
  }

  std::vector<Table> tables;

 private:
  int64_t chunks_;
};

}  // namespace

Task<RunSummary> run_plan(const Plan& plan, RunState state, Execution execution, Sink& sink,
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
      plan.chunk_count() / std::max<int64_t>(plan.outline().points, 1), 1, Batch::kUsualBacklog));
  const Batch chunks{state.next_chunk, plan.chunk_count(),         work, execution.label, monitor,
                     backlog,          execution.source != nullptr};
  co_await chunks;
  if (state.unlisted_warnings > 0)
    state.summary.warnings.push_back(fmt::format("and {} at later sweep points; see summary.csv",
                                                 counted(state.unlisted_warnings, "more warning")));
  co_return std::move(state.summary);
}

Task<RunOutput> run_in_memory(const Plan& plan, Execution execution, const Monitor& monitor) {
  MemorySink sink(plan);
  const RunState start{.summary = plan.outline()};
  RunOutput output;
  output.summary = co_await run_plan(plan, start, execution, sink, monitor);
  output.tables = std::move(sink.tables);
  co_return output;
}

}  // namespace deltalab
