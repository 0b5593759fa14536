// Runs a plan. Local runs, resumed runs, merged shards and Dask all pass through this one fold,
// which is why they give the same bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/plan.h"
#include "core/run_summary.h"

namespace deltalab {

// All that a run must keep in order to go on later.
struct RunState {
  int64_t next_chunk = 0;
  Tally tally;  // of the sweep point in hand
  RunSummary summary;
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

struct Execution {
  std::string label = "Simulating";  // of its progress
  // Where chunks come from, if not from simulating them here. One thread asks for them in order.
  std::function<ChunkResult(int64_t chunk, const Monitor&)> source;
};

// Goes on from `state`, which for a fresh run is {.summary = plan.outline()}.
Task<RunSummary> run_plan(const Plan& plan, RunState state, Execution execution, Sink& sink,
                          const Monitor& monitor);

struct RunOutput {
  RunSummary summary;
  std::vector<Table> tables;
};

// Stops, with an InputError, as soon as the first rows show that all of them would not fit.
Task<RunOutput> run_in_memory(const Plan& plan, Execution execution, const Monitor& monitor);

}  // namespace deltalab
