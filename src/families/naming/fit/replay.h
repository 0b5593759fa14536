// Networks that name what each person named, in the same order.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "families/naming/data/observations.h"
#include "families/naming/fit/pauses.h"
#include "families/naming/phases.h"
#include "fitting/replay.h"

namespace deltalab::naming::fit {

// Of target trials, by Response: the three types of error, then correct.
using ResponseCounts = std::array<double, 4>;

// Speaker k is the experiment's simulated participant k. It is trained once, and replays every
// person from that state twice, with opposite noise. In the pair's mean the noise's linear effect
// cancels, so that far fewer networks are needed. `observations` must outlive this.
class Replay final : public fitting::Replay {
 public:
  Replay(const Observations& observations, const ModelKind& kind, const Parameters& parameters,
         Inputs& inputs);

  // Those that were to be trained until accurate, and never were.
  int64_t unconverged() const { return unconverged_; }
  const ResponseCounts& responses() const { return responses_; }
  // Each network's number of errors on target trials. Networks differ widely in it.
  const Moments& errors() const { return errors_; }

 private:
  struct Twin {
    Participant& participant;
    std::vector<Outcome> outcomes;  // of every trial
  };
  using Twins = std::array<Twin, 2>;  // the second has the opposite of the first's noise

  Commit simulate(int64_t number, const Monitor& monitor) override;
  void replay_everyone(Twins& twins) const;
  void lead_from(const Sitting& last, const Sitting& next, Twins& twins) const;
  void replay_sitting(const Sitting& sitting, Twins& twins) const;
  // Trials [begin, end), which are of one block.
  void name_in_turns(size_t begin, size_t end, Twins& twins) const;
  // Adds the times of correct responses, and returns the number of errors on target trials.
  int64_t count(std::span<const Outcome> outcomes);

  const Observations* observations_;
  uint64_t seed_;
  Pauses pauses_;
  Training training_;
  Phase test_;
  std::vector<size_t> trial_numbers_;  // 0, 1, ...: the rows of test.columns
  std::unique_ptr<const Model> model_;

  int64_t unconverged_ = 0;
  ResponseCounts responses_{};
  Moments errors_;
};

}  // namespace deltalab::naming::fit
