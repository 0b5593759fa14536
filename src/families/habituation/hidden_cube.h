// Thomas's (2004) figure 4: items in a space of up to three hidden units, with the planes at which
// the output units turn on.
#pragma once

#include "core/table.h"
#include "page/chart.h"

namespace deltalab {

// From the habituation family's tables "example_hidden" and "output_units", for one network. There
// is a panel for each value of "presentations".
Chart hidden_cube_chart(const Table& hidden, const Table& output_units);

}  // namespace deltalab
