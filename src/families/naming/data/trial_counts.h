// How many trials and words of each kind people's data have.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "core/text.h"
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
  return mapped(observations.sittings,
                [&](const Sitting& sitting) { return sitting.end - sitting.begin; });
}

}  // namespace deltalab::naming::fit
