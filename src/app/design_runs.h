// The simulations that `design` runs on the experiment that it has made.
#pragma once

#include <cstdint>

#include "app/design.h"

namespace deltalab {

// Unless the user chose a rule, switches to cross-entropy, with a note, where a pilot network
// learns too slowly by squared error. That is so for many words from a dense embedding.
void choose_learning_rule(Design& design, const Monitor& monitor);

// The runner makes the lists, so that a person and the simulated participant of the same number
// name the same words in the same order.
Table trial_lists(ExperimentSource source, int64_t count, int threads, const Monitor& monitor);

// Fills in the prediction, and adds it to the findings and the table of sets.
void predict(Design& design, int threads, const Monitor& monitor);

}  // namespace deltalab
