#pragma once

#include <cstddef>
#include <string>

#include "page/chart.h"

namespace deltalab {

// What lies past these is left out, with a note under the chart.
inline constexpr size_t kMostChartRows = 20'000;
inline constexpr size_t kMostPanels = 36;

// What web/rows.js reads: only the columns in use, rounded. Safe inside a <script> element.
std::string chart_json(const Chart& chart);

}  // namespace deltalab
