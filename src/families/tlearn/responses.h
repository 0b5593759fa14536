// Testing networks, without learning.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/monitor.h"
#include "families/tlearn/test_set.h"

namespace deltalab::tlearn {

// What one network did with a test.
struct Responses {
  bool diverged = false;  // then the rest is incomplete
  // By test pattern; missing where it has no targets.
  std::vector<double> errors, correct;
  std::vector<int32_t> symbols;          // [pattern][slot]: the nearest
  std::vector<double> item_activations;  // [summarised item][node]: the mean
  std::vector<float> activations;        // [pattern][node]
};

enum class Kept { kScores, kItemActivations, kAllActivations };  // each with those before it

// `networks` are the weights of at most a cohort.
std::vector<Responses> take_test(const Simulator& simulator, const TestSet& test,
                                 std::span<const std::vector<float>> networks, Kept kept,
                                 const Monitor& monitor);

// Over the patterns that have targets; missing if none has.
struct Score {
  double error = kMissing;     // RMS, as tlearn logs it
  double accuracy = kMissing;  // the share that are correct
  double solved = kMissing;    // 1 if all are
};

// A score for each group of patterns. Without `groups`, one for all.
std::vector<Score> scores_of(const Responses& responses, const Items& groups = {});

}  // namespace deltalab::tlearn
