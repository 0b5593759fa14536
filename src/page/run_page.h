#pragma once

#include "core/run_summary.h"
#include "page/page.h"

namespace deltalab {

// What report.html shows of a run.
Page run_page(const RunSummary& run);

// output.title, or `usual` if that is not given.
std::string page_title(const RunSummary& run, const std::string& usual);

// That a run's summary is of its last phase alone, in a sentence. Empty if it has no phases.
std::string last_phase_note(const RunSummary& run);

// Every resolved parameter, collapsed.
Section parameters_section(const RunSummary& run);

}  // namespace deltalab
