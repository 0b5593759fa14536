// What the search for sets asks about the same words and sets again and again, worked out once.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "families/naming/design/related_sets.h"

namespace deltalab::design {

// For each word of a pool, whether it is meant.
using WordFlags = std::vector<uint8_t>;

// What a set means for each word of the pool.
struct Footprint {
  std::vector<float> closeness;  // its mean cosine to the set
  std::vector<int> barred;       // the words that no other set can then have
};

// `pool` and `shape` must outlive this. How ties are broken is part of what a seed gives.
class Neighbourhoods {
 public:
  Neighbourhoods(const Pool& pool, const SetShape& shape);

  // One for each of `sets`, valid until the next call.
  std::vector<const Footprint*> footprints(std::span<const Set> sets);

  // The `free` words of the set's category that are closest to it, the closest first: enough to
  // fill a set several times over.
  std::vector<int> nearest(const Set& set, const WordFlags& free);

  // `set`, filled with those of its nearest words that suit it best. Empty if they are too few.
  Set grown(const Set& set, const WordFlags& free);

 private:
  struct Seed {
    std::vector<int> ranked;   // its nearest words, free or not
    std::vector<int> options;  // the free ones from which it last grew
    Set grown;
  };

  Footprint footprint_of(const Set& set) const;
  // The first `count` of the words that nearest() ranks.
  std::vector<int> ranked(const Set& set, const WordFlags& free, size_t count) const;
  Set grown_from(Set set, std::span<const int> options) const;

  const Pool& pool_;
  const SetShape& shape_;
  std::map<int, std::vector<int>> categories_;  // their words
  std::vector<Seed> seeds_;                     // by word
  std::map<Set, Footprint> footprints_;
};

}  // namespace deltalab::design
