#pragma once

#include <functional>
#include <span>
#include <vector>

namespace deltalab::fit {

// Searches the unit cube from `start` without derivatives (NLopt's BOBYQA). It returns nothing,
// since callers keep every point that `objective` sees. Its exceptions pass through.
void minimise(const std::function<double(std::span<const double>)>& objective,
              std::vector<double> start, int most_evaluations);

}  // namespace deltalab::fit
