#pragma once

#include "jobs/result.h"

namespace deltalab::web {

// Reads and checks all that a run, a fit or a replication needs, and simulates nothing. Notes and
// warnings go to `monitor`. Returns the files that a run reads, and how a fit understood its data.
Settings check_request(const Settings& request, const System& system, const Monitor& monitor);

}  // namespace deltalab::web
