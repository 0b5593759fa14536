// Networks that name what each person named, in the same order.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "analysis/fit/observations.h"
#include "naming/phases.h"
#include "naming/procedures/measures.h"

namespace deltalab::fit {

// Of target trials, by Response: the three types of error, then correct.
using ResponseCounts = std::array<double, 4>;

// Network k is the experiment's simulated participant k. It is trained once, and replays every
// person from that state twice, with opposite noise. In the pair's mean the noise's linear effect
// cancels, so that far fewer networks are needed. `observations` must outlive this.
class Replay {
 public:
  // Which networks to average. The odd and even ones differ by simulation error alone.
  enum class Half { kOdd, kEven, kBoth };

  Replay(const Observations& observations, const Parameters& parameters);

  // Adds networks until there are `count`.
  void extend_to(int64_t count, int threads, const std::string& task, const Monitor& monitor);

  int64_t networks() const { return networks_; }
  // Those that were to be trained until accurate, and never were.
  int64_t unconverged() const { return unconverged_; }
  const ResponseCounts& responses() const { return responses_; }
  // Each network's number of errors on target trials. Networks differ widely in it.
  const Moments& errors() const { return errors_; }

  // For each trial, the mean boosts of the networks that named it correctly; missing if none did.
  std::vector<double> boosts(Half half) const;

 private:
  std::vector<naming::Outcome> replay_everyone(naming::Participant& participant) const;
  // Returns the number of errors on target trials.
  int64_t add(int64_t network, std::span<const naming::Outcome> outcomes);

  const Observations* observations_;
  uint64_t seed_;
  bool independent_sessions_;
  naming::Training training_;
  naming::Phase test_;
  std::unique_ptr<const naming::Model> model_;
  int64_t networks_ = 0;
  int64_t unconverged_ = 0;
  std::array<std::vector<naming::Average>, 2> halves_;
  ResponseCounts responses_{};
  Moments errors_;
};

}  // namespace deltalab::fit
