// What the measures of picture naming are called in charts.
#pragma once

#include <optional>
#include <string_view>

#include "experiment/digest.h"
#include "report/page.h"

namespace deltalab {

inline constexpr const char* kBoostsAxis = "Naming time (boosts)";
inline constexpr const char* kDissimilarityAxis = "Dissimilarity within a set (D_A)";

struct NamingMeasure {
  const char* column;
  const char* title;
  const char* axis;
  const char* meaning;
  std::optional<double> no_effect;
};

// Null if `column` is not one of the main measures.
const NamingMeasure* naming_measure(std::string_view column);

// Explains the measures in the charts of a sweep, and sets them against D_A where that varies.
void refine_naming_sweep(const Digest& run, Section& sweep);

}  // namespace deltalab
