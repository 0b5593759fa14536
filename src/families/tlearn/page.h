// The parts of a run's report that are particular to a tlearn project: what its windows showed.
#pragma once

#include <vector>

#include "core/run_summary.h"
#include "page/page.h"

namespace deltalab {

std::vector<Section> tlearn_sections(const RunSummary& run);

// As Family::refine_sweep.
void refine_tlearn_sweep(const RunSummary& run, Section& section);

}  // namespace deltalab
