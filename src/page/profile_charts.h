// How well a fitted model does at other values of its free keys.
#pragma once

#include <vector>

#include "core/run_summary.h"
#include "page/chart.h"

namespace deltalab {

// A chart for each key in the fit's table "profile", with a panel for each of its groups. A value
// is marked by the interval in the table "fit", so that chart and text cannot disagree.
std::vector<Chart> profile_charts(const RunSummary& fit);

}  // namespace deltalab
