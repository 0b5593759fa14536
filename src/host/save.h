// Results on disk.
#pragma once

#include "host/output_folder.h"
#include "jobs/replicate.h"
#include "jobs/run.h"

namespace deltalab {

// Writes the result's files and publishes them.
void save(const Result& result, OutputFolder& folder, const Monitor& monitor);

// As run_job and save, but rows go to the folder as they come, and an unfinished run of the same
// experiment there is resumed. The run's spare seed should be spare_seed_for's.
Result run_to_folder(const PreparedRun& run, const Destination& destination,
                     const Execution& execution, int threads, const Monitor& monitor);

// As replicate_job and save, but each part is written when it is done, and is not kept.
Result replicate_to_folder(ReplicationRequest request, const Destination& destination, int threads,
                           const Monitor& monitor);

}  // namespace deltalab
