// The parts of a design in which words should have as little in common as possible.
#pragma once

#include <vector>

#include "families/naming/design/related_sets.h"

namespace deltalab::design {

// The same words, each once, in sets that take no two from one related set. Among such
// arrangements it seeks low cosines within sets, and means of the matched measures that are alike.
std::vector<Set> arrange_mixed_sets(const Pool& pool, std::span<const Set> related, Random& random,
                                    const Monitor& monitor);

// Up to `count` other words, each as far as possible from its nearest word in the design. With
// `avoid_categories`, none is from a set's category.
std::vector<int> choose_fillers(const Pool& pool, std::span<const Set> related, int count,
                                bool avoid_categories);

}  // namespace deltalab::design
