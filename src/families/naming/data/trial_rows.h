// Which rows of people's data are naming trials. Programs also log instructions, breaks, fixation
// crosses and practice.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "families/naming/data/data_columns.h"

namespace deltalab::naming::fit {

struct LeftOut {
  std::string what;  // it follows "12 rows"
  int64_t rows = 0;
};

struct TrialRows {
  DataColumns columns;  // in which blank cells have been emptied
  std::vector<LeftOut> left_out;
};

// Leaves only the trials in `data`, each with a participant and a word.
TrialRows keep_trial_rows(DataTable& data, const Parameters& parameters, Inputs& inputs);

}  // namespace deltalab::naming::fit
