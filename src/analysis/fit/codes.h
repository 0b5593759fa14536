// Cells of people's data that stand for something: participants, right and wrong, kinds of error.
#pragma once

#include <string>
#include <vector>

#include "base/inputs.h"

namespace deltalab::fit {

// The same text for cells that mean the same: letter case does not count, nor 1 against 1.0.
std::string code_of(const std::string& cell, const Inputs& inputs);

// The codes of the items of a list.
std::vector<std::string> codes_in(const Settings& list, const Inputs& inputs);

// A column as a factor.
struct Factor {
  std::vector<std::string> labels;  // as first written; "" for an empty cell
  std::vector<std::string> codes;
  std::vector<int> of_row;
  bool numeric = false;

  // The levels are in order of size if all are numbers, and else of their codes. A null column has
  // the one level "".
  Factor(const Column* column, size_t rows, const Inputs& inputs);

  // For each level, whether it is among `wanted`.
  std::vector<bool> among(const std::vector<std::string>& wanted) const;
  // "'0' (12 trials) and '1.4' (1 trial)", for the filled levels that are not `chosen`; or empty.
  std::string describe_others(const std::vector<bool>& chosen) const;
  // Refuses an item of the list `key` that no row has, since that is a slip.
  void require_all(const Settings& list, const std::string& key, const Inputs& inputs) const;
};

}  // namespace deltalab::fit
