#pragma once

#include "jobs/result.h"

namespace deltalab::web {

// The job for a Request of web/src/types.ts. `system` and `monitor` must outlive it.
Job job_for(const Settings& request, const System& system, const Monitor& monitor);

}  // namespace deltalab::web
