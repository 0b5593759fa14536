// The parts of a run's report that are particular to infant habituation.
#pragma once

#include <vector>

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

std::vector<Section> habituation_sections(const Digest& run);

}  // namespace deltalab
