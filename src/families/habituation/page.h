// The parts of a run's report that are particular to infant habituation.
#pragma once

#include <vector>

#include "core/run_summary.h"
#include "page/page.h"

namespace deltalab {

// `learns` is whether any of its models does.
std::vector<Section> habituation_sections(const RunSummary& run, bool learns);

}  // namespace deltalab
