#pragma once

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

// What report.html shows of a fit.
Page fit_page(const Digest& fit);

}  // namespace deltalab
