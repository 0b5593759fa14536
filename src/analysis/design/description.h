#pragma once

#include <vector>

#include "analysis/design/candidates.h"
#include "analysis/design/materials.h"
#include "analysis/design/related_sets.h"

namespace deltalab::design {

// What the searches chose, as words of the pool.
struct Choice {
  std::vector<Set> related;
  std::vector<Set> mixed;
  std::vector<int> fillers;
};

// Names the sets, and measures them and their words. `pool` was made from `candidates`.
Materials describe(const Choice& choice, const Pool& pool, const Candidates& candidates,
                   const Vocabulary& vocabulary);

}  // namespace deltalab::design
