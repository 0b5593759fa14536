// The parts of a run's report that are particular to a tlearn project: what its windows showed.
#pragma once

#include <vector>

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

std::vector<Section> tlearn_sections(const Digest& run);

// The items of a table with the columns pc1, pc2, pc1_share and pc2_share.
Chart components_chart(Table components);

}  // namespace deltalab
