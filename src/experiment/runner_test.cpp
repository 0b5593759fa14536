#include "experiment/runner.h"

#include <gmock/gmock.h>

#include <atomic>
#include <numeric>

#include "base/testing.h"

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
class StoppingSink final : public Sink {
 public:
  StoppingSink(Sink& inner, int64_t chunks) : inner_(inner), chunks_(chunks) {}
  Commit accept(std::vector<Table> tables) override { return inner_.accept(std::move(tables)); }
  void reached(const RunState& state) override {
    last = state;
    if (state.next_chunk == chunks_) throw Interrupted();
  }

  RunState last;

 private:
  Sink& inner_;
  int64_t chunks_;
};

TEST(Runner, GivesTheSameBitsForAnyThreadsAndAfterAStopAtAnyChunk) {
  InputsInMemory inputs;
  const Plan plan(small_sweep(), inputs, {});
  EXPECT_EQ(plan.outline().points, 2);
  EXPECT_EQ(plan.outline().skipped, 1);
  ASSERT_GT(plan.chunk_count(), 3);
  MemorySink whole(plan);
  const Digest digest = run_plan(plan, {.digest = plan.outline()}, {1}, whole, {});
  const std::string expected = all_cells(whole.tables);
  for (int64_t stop = 1; stop <= plan.chunk_count(); ++stop) {
    MemorySink pieces(plan);
    StoppingSink stopping(pieces, stop);
    EXPECT_THROW(run_plan(plan, {.digest = plan.outline()}, {5}, stopping, {}), Interrupted);
    const Digest resumed = run_plan(plan, stopping.last, {3}, pieces, {});
    EXPECT_TRUE(all_cells(pieces.tables) == expected) << "stopped after " << stop;
    EXPECT_TRUE(all_cells(resumed.tables) == all_cells(digest.tables));
  }
}

TEST(RunInOrder, CommitsInOrderWithBoundedWorkAhead) {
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
  run_in_order(5, 3000, 4, work, "", {});
  std::vector<int64_t> expected(2995);
  std::iota(expected.begin(), expected.end(), 5);
  EXPECT_EQ(committed, expected);
  EXPECT_LT(most_waiting, 300);
}

TEST(RunInOrder, ThrowsTheEarliestFailureAndPassesOnOneWarning) {
  int64_t committed = 0;
  std::vector<std::string> warnings;
  const auto work = [&](int64_t index, const Monitor& monitor) -> Commit {
    monitor.warn("careful");
    if (index >= 70) reject({}, "piece {}", index);
    return [&] { ++committed; };
  };
  const Monitor monitor{.on_warning = [&](const std::string& text) { warnings.push_back(text); }};
  EXPECT_EQ(input_error_of([&] { run_in_order(0, 1000, 4, work, "", monitor); }), "piece 70");
  EXPECT_EQ(committed, 70);
  EXPECT_THAT(warnings, testing::ElementsAre("careful"));
}

TEST(RunInOrder, CancellationReachesWorkThatIsUnderWay) {
  std::atomic<bool> cancelled = false;
  const auto work = [&](int64_t /*index*/, const Monitor& monitor) -> Commit {
    cancelled = true;
    while (true) monitor.throw_if_cancelled();
  };
  EXPECT_THROW(run_in_order(0, 10, 2, work, "", {.cancelled = [&] { return cancelled.load(); }}),
               Interrupted);
}

}  // namespace
}  // namespace deltalab
