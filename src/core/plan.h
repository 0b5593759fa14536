#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/experiment.h"

namespace deltalab {

// The unit of work. Chunks are numbered through the sweep, whatever the threads or shards.
struct Chunk {
  int64_t point = 0;
  ParticipantRange participants;
  bool ends_point = false;
};

// An experiment whose every sweep point has been validated, cut into chunks. Thread-safe.
class Plan {
 public:
  // `experiment` must have a seed, and `inputs` must outlive the plan.
  Plan(Settings experiment, Families families, Inputs& inputs, const Monitor& monitor);

  const Sweep& sweep() const { return experiment_.sweep(); }
  // The summary of a run in which nothing is done yet.
  const RunSummary& outline() const { return outline_; }
  // The outline with what a run has added to it, of which a checkpoint keeps no more than the
  // cells.
  RunSummary resumed(RunSummary kept) const;
  // Every table that the run will yield, without rows.
  const std::vector<Table>& headers() const { return headers_; }

  int64_t chunk_count() const { return chunk_count_; }
  Chunk chunk(int64_t index) const;

  // Built when first asked for and dropped with its last holder, so that memory does not grow
  // with the sweep.
  std::shared_ptr<const Simulation> simulation(int64_t point) const;
  ChunkResult simulate(int64_t chunk_index, const Monitor& monitor) const;

  // Gives the point's tables the swept keys, and exactly the columns and meanings of their headers.
  void conform(int64_t point, std::vector<Table>& tables) const;

 private:
  struct Point {
    int64_t index, first_chunk, chunk_size, participants;
  };

  void add_point(int64_t point, IdleKeyWatch& idle_keys);
  void extend_headers(std::vector<Table> tables);
  // Renames a user's column that has the name of a swept key, and returns a warning for each.
  std::vector<std::string> make_way_for_swept_keys(Table& table) const;

  Experiment experiment_;
  Inputs& inputs_;
  RunSummary outline_;
  std::vector<Table> headers_;
  std::vector<Point> points_;
  int64_t chunk_count_ = 0;

  mutable std::mutex building_;
  mutable std::map<int64_t, std::weak_ptr<const Simulation>> built_;
  mutable std::shared_ptr<const Simulation> newest_;
};

}  // namespace deltalab
