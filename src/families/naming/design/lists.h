// The lists of a design: what people see, as tables.
#pragma once

#include <span>

#include "families/naming/design/materials.h"

namespace deltalab {

// A row for each word, in alphabetical order: word, picture, spoken_name, phase, and the pool's
// other columns. Those are renamed, with a note, where PsychoPy could not take a heading or where
// it already has a meaning in a list or in the data.
Table familiarisation_list(const design::Materials& materials,
                           std::span<const std::string> pictures, Inputs& inputs);

// The simulated `trials` without their responses, and with each word's picture and other columns.
Table trial_lists(const Table& trials, const Table& familiarisation);

// PsychoPy makes each column a variable. Its first routine is called trial, and set is Python's.
Table with_psychopy_names(Table lists);

// PsychoPy runs a cell in square brackets, such as [kat], as Python; but not if a space follows.
Table with_brackets_guarded(Table list);

}  // namespace deltalab
