// The parts of a run's report that are particular to picture naming.
#pragma once

#include <vector>

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

// A chart for each of the family's tables that the run has.
std::vector<Section> naming_sections(const Digest& run);

// Explains the measures in the charts of a sweep, and sets them against D_A where that varies.
void refine_naming_sweep(const Digest& run, Section& sweep);

}  // namespace deltalab
