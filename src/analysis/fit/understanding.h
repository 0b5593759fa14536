// What a fit took people's data to be, with no model in it, so that they can check the import.
#pragma once

#include <string>
#include <vector>

#include "analysis/fit/observations.h"

namespace deltalab::fit {

struct Understanding {
  std::vector<std::string> sentences;
  Table counts;  // "counts": what, count
  Table means;   // "means": ordinal_position, trials, rt
};

Understanding describe(const Observations& observations);

// Warns of what looks like a slip in the data, and would mislead the comparison.
void warn_of_oddities(const Observations& observations, Inputs& inputs);

}  // namespace deltalab::fit
