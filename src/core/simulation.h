// The one interface between a family of experiments and the runner.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/idle_keys.h"
#include "core/inputs.h"
#include "core/monitor.h"
#include "core/parameters.h"
#include "core/statistics.h"
#include "core/table.h"

namespace deltalab {

// Participants first, first + 1, ... Counting starts at 1.
struct ParticipantRange {
  int64_t first = 1;
  int64_t count = 0;
  int64_t end() const { return first + count; }
};

struct ChunkResult {
  std::vector<Table> tables;  // rows of these participants: "trials", "participants", ...
  Tally tally;
};

struct PointSummary {
  std::vector<Table> tables;          // "summary", with one row, and any others
  std::vector<std::string> headline;  // the few columns of "summary" that a sweep prints
  std::vector<std::string> findings;  // sentences that make sense without the manual
  std::vector<std::string> warnings;
  // Why no participant gave a result, if none did. It ends a run, but is a warning in a sweep.
  std::string failure;
};

// One point of a sweep, validated and ready. Its methods are called from many threads at once.
//
// Before any work starts the runner learns each table's columns from simulate() with no
// participants and summarise() with an empty tally, so both must be quick then, and must return
// every column that they ever will.
class Simulation {
 public:
  virtual ~Simulation() = default;

  // Participants in a unit of work: some milliseconds' worth, and at least 1. It may depend on
  // the model's shape, never on threads or the number of participants.
  virtual int64_t chunk_size() const = 0;

  // A participant's rows depend on the seed and its number alone. Only the first warning of a
  // run is shown while it runs; summarise() has the last word.
  virtual ChunkResult simulate(ParticipantRange participants, const Monitor& monitor) const = 0;

  virtual PointSummary summarise(const Tally& everyone) const = 0;

  // The keys that change nothing at this point. `parameters` are those that it was prepared from.
  virtual std::vector<IdleRule> idle_keys(const Parameters& /*parameters*/) const { return {}; }
};

// format, participants, seed, sweep and output.
std::vector<Parameter> common_parameters();

// output.example, and its value once checked against the number of participants.
Parameter example_parameter();
int64_t read_example(const Parameters& parameters);

// A participant diverges when its numbers become infinite or NaN, here after so many patterns.
void tally_divergence(int64_t patterns, Tally& tally);
Moments divergences(const Tally& everyone);
// Adds a warning if any diverged, or the failure if there are no `survivors`.
void report_divergence(const Tally& everyone, double survivors, const std::string& cause,
                       PointSummary& summary);

}  // namespace deltalab
