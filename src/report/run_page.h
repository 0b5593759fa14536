#pragma once

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

// What report.html shows of a run.
Page run_page(const Digest& run);

// Every resolved parameter, collapsed.
Section parameters_section(const Digest& run);

}  // namespace deltalab
