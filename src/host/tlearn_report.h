// `deltalab tlearn --report`: the report of an experiment whose one participant is the same
// network.
#pragma once

#include <string>
#include <vector>

#include "host/tlearn_job.h"
#include "jobs/run.h"

namespace deltalab {

class TlearnReport {
 public:
  // Reads and checks everything.
  TlearnReport(const TlearnJob& job, uint32_t seed);

  // Trains the network again, as an experiment does, and writes the file. Returns the findings.
  std::vector<std::string> write(const Monitor& monitor) const;

 private:
  std::string file_;
  PreparedRun run_;
};

}  // namespace deltalab
