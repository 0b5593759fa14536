#include "host/threads.h"

#include <gmock/gmock.h>

#include <atomic>
#include <numeric>

#include "core/runner.h"
#include "core/testing.h"
#include "jobs/families.h"

namespace deltalab {
namespace {

Settings small_sweep() {
  return settings_of({{"participants", 60},
                      {"seed", 3},
                      {"vocabulary.synthetic.groups", 3},
                      {"vocabulary.synthetic.features", 3},
                      {"procedure.cycles", 2},
                      {"sweep.vocabulary.synthetic.shared", Settings::list({1, 3, 2})}});
}

std::string all_cells(const std::vector<Table>& tables) {
  std::string text;
  for (const Table& table : tables)
    for (const Column& column : table.columns)
      for (size_t row = 0; row < table.rows(); ++row) text += column.text(row) + ',';
  return text;
}

// Stops the run after some chunks, and keeps the state from which to go on.
struct StoppingSink final : Sink {
  explicit StoppingSink(int64_t chunks) : stop_after(chunks) {}
  Commit accept(std::vector<Table> added) override {
    return [this, added] {
      for (const Table& table : added) append_table(tables, table);
    };
  }
  void reached(const RunState& state) override {
    last = state;
    if (state.next_chunk == stop_after) throw Interrupted();
  }

  int64_t stop_after;
  std::vector<Table> tables;
  RunState last;
};

TEST(Runner, GivesTheSameBitsForAnyThreadsAndAfterAStopAtAnyChunk) {
  InputsInMemory inputs;
  const Plan plan(small_sweep(), built_in_families(), inputs, {});
  EXPECT_EQ(plan.outline().points, 2);
  EXPECT_EQ(plan.outline().skipped, 1);
  ASSERT_GT(plan.chunk_count(), 3);
  const RunOutput whole = run_in_memory(plan, {}, {}).result();
  for (int64_t stop = 1; stop <= plan.chunk_count(); ++stop) {
    StoppingSink sink(stop);
    sink.tables = plan.headers();
    EXPECT_THROW(finish(run_plan(plan, {.summary = plan.outline()}, {}, sink, {}), 5), Interrupted);
    const RunSummary resumed = finish(run_plan(plan, sink.last, {}, sink, {}), 3);
    EXPECT_TRUE(all_cells(sink.tables) == all_cells(whole.tables)) << "stopped after " << stop;
    EXPECT_TRUE(all_cells(resumed.tables) == all_cells(whole.summary.tables));
  }
}

TEST(RunBatch, CommitsInOrderWithBoundedWorkAhead) {
  std::vector<int64_t> committed;
  std::atomic<int64_t> waiting = 0;
  int64_t most_waiting = 0;
  const auto work = [&](int64_t index, const Monitor& /*monitor*/) -> Commit {
    ++waiting;
    return [&, index] {
      most_waiting = std::max(most_waiting, waiting--);
      committed.push_back(index);
    };
  };
  run_batch({5, 3000, work}, 4);
  std::vector<int64_t> expected(2995);
  std::iota(expected.begin(), expected.end(), 5);
  EXPECT_EQ(committed, expected);
  EXPECT_LT(most_waiting, 300);
}

TEST(RunBatch, ThrowsTheEarliestFailureAndPassesOnOneWarning) {
  int64_t committed = 0;
  std::vector<std::string> warnings;
  const auto work = [&](int64_t index, const Monitor& monitor) -> Commit {
    monitor.warn("careful");
    if (index >= 70) reject({}, "piece {}", index);
    return [&] { ++committed; };
  };
  const Monitor monitor{.on_warning = [&](const std::string& text) { warnings.push_back(text); }};
  EXPECT_EQ(input_error_of([&] { run_batch({0, 1000, work, "", monitor}, 4); }), "piece 70");
  EXPECT_EQ(committed, 70);
  EXPECT_THAT(warnings, testing::ElementsAre("careful"));
}

TEST(RunBatch, CancellationReachesWorkThatIsUnderWay) {
  std::atomic<bool> cancelled = false;
  const auto work = [&](int64_t /*index*/, const Monitor& monitor) -> Commit {
    cancelled = true;
    while (true) monitor.throw_if_cancelled();
  };
  EXPECT_THROW(run_batch({0, 10, work, "", {.cancelled = [&] { return cancelled.load(); }}}, 2),
               Interrupted);
}

}  // namespace
}  // namespace deltalab
