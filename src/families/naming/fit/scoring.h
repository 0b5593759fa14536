#pragma once

#include "families/naming/data/observations.h"
#include "fitting/nuisance.h"

namespace deltalab::naming::fit {

using fitting::ScoredTrials;

// The correct, timed trials of sets. The covariates are the trial numbers, and then any terms for
// repetition and for earlier sessions. Refuses data with too little to score, or too many words.
ScoredTrials scored_trials(const Observations& observations);

}  // namespace deltalab::naming::fit
