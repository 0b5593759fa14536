#pragma once

#include <string>
#include <vector>

#include "core/inputs.h"
#include "families/naming/design/pool.h"

namespace deltalab::design {

struct Candidates {
  std::vector<Candidate> words;         // in the vocabulary's order
  std::vector<std::string> categories;  // empty if sets are not bound to categories
  std::vector<std::string> measures;
};

// The vocabulary's words, narrowed and described by design.pool, design.categories, design.within
// and design.match. Words that cannot be used get a note.
Candidates read_candidates(const Parameters& parameters, const Vocabulary& vocabulary,
                           Inputs& inputs);

}  // namespace deltalab::design
