#pragma once

#include "jobs/fit.h"
#include "jobs/replicate.h"

namespace deltalab::web {

// The job for a Request of web/src/types.ts. `system` and `monitor` must outlive it.
Job job_for(const Settings& request, const System& system, const Monitor& monitor);

// The parts of that.
ExperimentSource source_of(const Settings& request, const System& system);
ReplicationRequest replication_request(const Settings& request, const System& system);

}  // namespace deltalab::web
