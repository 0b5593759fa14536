// The job `design`.
#pragma once

#include "jobs/result.h"

namespace deltalab {

// `request` is as for make_design. The result's files include the lists, the pictures,
// experiment.toml and experiment.html.
Job design_job(ExperimentSource request, const Monitor& monitor);

}  // namespace deltalab
