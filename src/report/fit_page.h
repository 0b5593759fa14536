#pragma once

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

// What report.html shows of a fit. `understood` says what the data were taken to be.
Page fit_page(const Digest& fit, const std::vector<std::string>& understood);

}  // namespace deltalab
