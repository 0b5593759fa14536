// The parts of a run's report that are particular to picture naming.
#pragma once

#include <vector>

#include "core/family.h"
#include "page/page.h"

namespace deltalab {

inline constexpr const char* kDissimilarityAxis = "Dissimilarity within a set (D_A)";

// A chart for each of the family's tables that the run has.
std::vector<Section> naming_sections(const RunSummary& run);

// The one of those that compares sets and words, without its table.
Section stimulus_charts(const RunSummary& run);

// `effects` and then the times of the run's models, as far as `table` has them.
std::vector<const Measure*> measures_in(const Table& table, std::vector<std::string> effects,
                                        std::span<const ModelDescription* const> models = {});

// Puts the effects first among a sweep's charts, and sets them against D_A where that varies.
void refine_naming_sweep(const RunSummary& run, Section& sweep);

}  // namespace deltalab
