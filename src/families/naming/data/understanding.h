// What a fit took people's data to be, with no model in it, so that they can check the import.
#pragma once

#include <string>
#include <vector>

#include "families/naming/data/observations.h"

namespace deltalab::naming::fit {

struct Understanding {
  std::vector<std::string> sentences;
  Table counts;  // "counts": what, count
  Table means;   // "means": ordinal_position, trials, rt
};

Understanding describe(const Observations& observations);

}  // namespace deltalab::naming::fit
