// The parts of a run's report that are particular to picture naming.
#pragma once

#include <vector>

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

// A chart for each of the family's tables that the run has.
std::vector<Section> naming_sections(const Digest& run);

}  // namespace deltalab
