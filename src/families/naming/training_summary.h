// How training went, over participants.
#pragma once

#include <string>

#include "core/simulation.h"
#include "families/naming/participant.h"
#include "lexicon/vocabulary.h"

namespace deltalab::naming {

// `included` is false for a participant who counts only towards `converged` and `monotonic`.
void measure_training(const TrainingRecord& record, bool included, Tally& tally);

// The summary's training columns, and the table "learning".
PointSummary summarise_training(const Tally& tally, const Training& training,
                                const Vocabulary& vocabulary);

// For the first participant who hits the cap, while the others still run.
std::string early_warning(int64_t participant, const TrainingRecord& record,
                          const Training& training, const Vocabulary& vocabulary);

}  // namespace deltalab::naming
