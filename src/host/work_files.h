#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/wire.h"
#include "host/files.h"
#include "host/output_folder.h"
#include "jobs/run.h"

namespace deltalab {

// The seed that was drawn for the unfinished run in the way, if there is one.
std::optional<int64_t> spare_seed_for(const Destination& destination);

// The growing files of a run, with checkpoints from which the same run goes on after any stop.
class WorkFiles {
 public:
  // What each file begins with, by name, once the first chunk is in it.
  using Openings = std::map<std::string, std::string>;

  // Resumes if the unfinished work in the way is of the same `run` and `part` (of a sharded run).
  // Another run's is discarded if it is slight or may be replaced, and otherwise refused.
  // Work that an earlier deltalab left is resumed only if it begins with `openings()`, since the
  // two might read the same inputs differently.
  WorkFiles(const Destination& destination, const PreparedRun& run, const std::string& part,
            const std::function<Openings()>& openings, const Monitor& monitor);

  OutputFolder& folder() { return folder_; }
  // Where to start.
  const RunState& state() const { return checkpoint_.state; }

  void append(const std::string& name, std::string_view bytes);
  bool has(const std::string& name) const { return files_.contains(name); }
  int64_t size(const std::string& name) const { return files_.at(name)->size(); }
  // Saves a checkpoint if the last one is some time ago.
  void reached(const RunState& state);
  void publish(const Monitor& monitor);

 private:
  using Clock = std::chrono::steady_clock;

  bool resume(const Plan& plan, bool may_replace, const std::function<Openings()>& openings,
              const Monitor& monitor);

  OutputFolder folder_;
  Checkpoint checkpoint_;
  std::map<std::string, std::unique_ptr<GrowingFile>> files_;
  Clock::time_point saved_at_ = Clock::now();
};

}  // namespace deltalab
