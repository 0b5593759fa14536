// The simulations that `design` runs on the experiment that it has made. They take the `inputs`
// of the search, so that the norms are read once.
#pragma once

#include <cstdint>

#include "app/design.h"

namespace deltalab {

// Unless the user chose a rule, switches to cross-entropy, with a note, where a pilot network
// learns too slowly by squared error. That is so for many words from a dense embedding.
void choose_learning_rule(Design& design, Inputs& inputs, const Monitor& monitor);

// The runner makes the lists, so that a person and the simulated participant of the same number
// name the same words in the same order.
Table simulated_trials(Settings experiment, int64_t count, Inputs& inputs, int threads,
                       const Monitor& monitor);

// Fills in the prediction, and adds it to the findings and the table of sets.
void predict(Design& design, Inputs& inputs, int threads, const Monitor& monitor);

}  // namespace deltalab
