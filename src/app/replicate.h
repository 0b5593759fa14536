// The job `replicate`.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/output_folder.h"
#include "base/settings.h"
#include "report/page.h"

namespace deltalab {

struct ReplicationRequest {
  std::vector<std::string> studies;  // names or folders; empty for all that are bundled
  Settings norms;                    // a file or a data frame, for the studies that take norms
  // Keys and values, each for every experiment whose family has that key.
  std::vector<std::pair<std::string, Settings>> changes;
  int threads = 0;
};

struct Replication {
  Table claims;
  Page report;
  // Every experiment's tables, named "STUDY/EXPERIMENT/TABLE". Only if nothing was written.
  std::vector<Table> tables;
};

// Writes claims.csv, report.html and a folder STUDY/EXPERIMENT for each run, if there is a
// destination. Every experiment is validated before the first one runs.
Replication replicate(const ReplicationRequest& request,
                      const std::optional<Destination>& destination, const Monitor& monitor);

}  // namespace deltalab
