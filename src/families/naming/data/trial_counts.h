// How many trials and words of each kind people's data have.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "families/naming/data/observations.h"

namespace deltalab::naming::fit {

struct TrialCounts {
  std::map<int, std::set<int32_t>> words_of_set;
  std::set<int32_t> filler_words;
  int64_t fillers = 0, targets = 0, wrong = 0, untimed = 0, scored = 0;

  explicit TrialCounts(const Observations& observations) {
    for (size_t index = 0; index < observations.trials.size(); ++index) {
      const Trial& trial = observations.trials[index];
      (trial.is_target() ? words_of_set[trial.set] : filler_words)
          .insert(observations.words[index]);
      ++(trial.is_target() ? targets : fillers);
      if (trial.is_scored())
        ++scored;
      else if (trial.is_target())
        ++(trial.response == Response::kCorrect ? untimed : wrong);
    }
  }

  std::vector<size_t> set_sizes() const {
    std::vector<size_t> sizes;
    sizes.reserve(words_of_set.size());
    for (const auto& [set, words] : words_of_set) sizes.push_back(words.size());
    return sizes;
  }
};

inline std::vector<size_t> session_lengths(const Observations& observations) {
  std::vector<size_t> lengths;
  lengths.reserve(observations.sittings.size());
  for (const Sitting& sitting : observations.sittings)
    lengths.push_back(sitting.end - sitting.begin);
  return lengths;
}

}  // namespace deltalab::naming::fit
