// Which of a study's figures shows a claim.
#pragma once

#include <optional>

#include "claims/study.h"

namespace deltalab {

struct FigureOfClaim {
  size_t index = 0;            // among the study's figures
  bool draws_measure = false;  // if not, it only draws other results of the same runs
};

// Of the figures whose rows may include the claim's, the one that is most like it.
std::optional<FigureOfClaim> figure_of(const Claim& claim, const Study& study);

}  // namespace deltalab
