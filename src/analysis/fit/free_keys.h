// The keys that a fit estimates, and where it looks for them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/parameters.h"

namespace deltalab::fit {

struct FreeKey {
  std::string key;
  double low = 0;
  double high = 0;
  Range allowed;  // by the key's declaration
  SourcePosition where;

  // The search runs from 0 (low) to 1 (high), by equal ratios unless `low` is 0.
  double value_at(double place) const;
  bool is_noise() const { return key.ends_with(".noise"); }
};

// From fit.free.
std::vector<FreeKey> read_free_keys(const Parameters& parameters);

// The parameters with each key at its place.
Parameters with_keys_at(const Parameters& parameters, std::span<const FreeKey> keys,
                        std::span<const double> places);

}  // namespace deltalab::fit
