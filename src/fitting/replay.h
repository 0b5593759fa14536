#pragma once

#include <array>

#include "core/statistics.h"
#include "core/task.h"

namespace deltalab::fitting {

// Simulated participants who go through the trials that people had. Each family derives its own.
class Replay {
 public:
  // Which participants to average. The odd and even ones differ by simulation error alone.
  enum class Half { kOdd, kEven, kBoth };

  explicit Replay(size_t trials) : halves_(trials) {}
  virtual ~Replay() = default;

  // Adds participants until there are `count`.
  Batch extend_to(int64_t count, const std::string& label, const Monitor& monitor) {
    const auto work = [this](int64_t index, const Monitor& worker) -> Commit {
      return [this, commit = simulate(index + 1, worker)] {
        commit();
        ++networks_;
      };
    };
    return {networks_, count, work, label, monitor};
  }
  int64_t networks() const { return networks_; }

  // The mean response on a trial; missing if there was none.
  double mean(size_t trial, Half half) const {
    Average average;
    if (half != Half::kEven) average.add(halves_[trial][0]);
    if (half != Half::kOdd) average.add(halves_[trial][1]);
    return average.mean();
  }

 protected:
  // On any thread. What it returns calls add() for each of the participant's responses.
  virtual Commit simulate(int64_t participant, const Monitor& monitor) = 0;
  void add(size_t trial, double response) { halves_[trial][networks_ % 2].add(response); }

 private:
  int64_t networks_ = 0;
  std::vector<std::array<Average, 2>> halves_;
};

}  // namespace deltalab::fitting
