// The job `run`.
#pragma once

#include <vector>

#include "app/output_folder.h"
#include "app/prepared_run.h"
#include "experiment/runner.h"

namespace deltalab {

// Writes the tables, report.html and run.json. An unfinished run of the same experiment in the same
// place is resumed.
Digest run_to_folder(const ExperimentSource& source, const Destination& destination,
                     const Execution& execution, const Monitor& monitor);

// The same for a run that is already prepared. Its spare seed should be spare_seed_for's.
Digest run_to_folder(const PreparedRun& run, const Destination& destination,
                     const Execution& execution, const Monitor& monitor);

struct RunResult {
  Digest digest;
  std::vector<Table> tables;
};

// Writes nothing.
RunResult run_in_memory(const PreparedRun& run, const Execution& execution, const Monitor& monitor);
RunResult run_in_memory(const Plan& plan, const Execution& execution, const Monitor& monitor);

// Writes the files that run_to_folder would have, under `prefix` ("" or "study/experiment/").
void write_result(const PreparedRun& run, const RunResult& result, const std::string& prefix,
                  OutputFolder& folder, const Monitor& monitor);

}  // namespace deltalab
