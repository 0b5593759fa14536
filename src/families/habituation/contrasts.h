// Comparisons among a group's test items.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/parameters.h"
#include "families/habituation/stimuli.h"

namespace deltalab::habituation {

// The mean looking at some test items, minus that at others.
struct Contrast {
  std::string name;
  std::vector<size_t> more, less;

  double of(std::span<const float> looking) const;
};

// The places among the test items of the correlated, uncorrelated and novel one.
struct ShiftItems {
  size_t correlated, uncorrelated, novel;

  // The shift index is rise / range: (U - C) / (N - C).
  double rise(std::span<const float> looking) const {
    return double{looking[uncorrelated]} - looking[correlated];
  }
  double range(std::span<const float> looking) const {
    return double{looking[novel]} - looking[correlated];
  }
  // Missing where N = C.
  double index(std::span<const float> looking) const {
    return range(looking) == 0 ? kMissing : rise(looking) / range(looking);
  }
};

// Those that name only items which the group has.
struct Comparisons {
  std::vector<Contrast> contrasts;
  std::optional<ShiftItems> shift;
};

std::vector<Parameter> comparison_parameters();

// For each group.
std::vector<Comparisons> read_comparisons(const Parameters& parameters, const Stimuli& stimuli);

}  // namespace deltalab::habituation
