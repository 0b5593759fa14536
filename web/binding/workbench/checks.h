#pragma once

#include "jobs/result.h"

namespace deltalab::web {

// Reads and checks all that a job needs, and simulates next to nothing. Notes and
// warnings go to `monitor`. Returns the files that a run reads, and how a fit understood its data.
Settings check_request(const Settings& request, const System& system, const Monitor& monitor);

}  // namespace deltalab::web
