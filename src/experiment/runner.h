// Runs a plan. Local runs, resumed runs, merged shards and Dask all pass through this one fold,
// which is why they give the same bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "experiment/digest.h"
#include "experiment/parallel.h"
#include "experiment/plan.h"

namespace deltalab {

// All that a run must keep in order to go on later.
struct RunState {
  int64_t next_chunk = 0;
  Tally tally;  // of the sweep point in hand
  Digest digest;
  int64_t unlisted_warnings = 0;
};

class Sink {
 public:
  virtual ~Sink() = default;
  // May be called on any thread, which is where formatting belongs. The commits run in order.
  virtual Commit accept(std::vector<Table> tables) = 0;
  // Everything up to `state` has been committed.
  virtual void reached(const RunState& /*state*/) {}
};

class MemorySink final : public Sink {
 public:
  explicit MemorySink(const Plan& plan) : tables(plan.headers()) {}
  Commit accept(std::vector<Table> added) override;

  std::vector<Table> tables;
};

struct Execution {
  int threads = 0;  // 0: all available
  std::string task = "Simulating";
  // Where chunks come from, if not from simulating them here. One thread asks for them in order.
  std::function<ChunkResult(int64_t chunk, const Monitor&)> source;
};

// Goes on from `state`, which for a fresh run is {.digest = plan.outline()}.
Digest run_plan(const Plan& plan, RunState state, const Execution& execution, Sink& sink,
                const Monitor& monitor);

}  // namespace deltalab
