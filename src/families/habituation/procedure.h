// Familiarisation, and the tests before, during and after it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/monitor.h"
#include "families/habituation/criterion.h"
#include "families/habituation/model.h"

namespace deltalab::habituation {

// The tests that are reported in full.
enum Stage { kUntrained, kEarlier, kFinal, kStages };
inline constexpr std::array<const char*, kStages> kStageNames{"untrained", "earlier", "final"};

// The familiarisation curve follows this many trials, whether or not trials are written.
inline constexpr size_t kMostTrialsSummarised = 1'000;
// The example's hidden space shows this many items, test items first.
inline constexpr size_t kMostItemsShown = 100;

struct Procedure {
  int64_t presentations = 0;  // with a criterion, at most
  int64_t presentations_per_trial = 1;
  Order order = Order::kRandom;
  std::optional<Criterion> criterion;
  // Presentations after which infants are tested: ascending, from 0 to `presentations`.
  std::vector<int64_t> checkpoints;
  std::array<std::optional<size_t>, kStages> checkpoint_of;  // each stage that there is
  size_t trials_kept = 0;
  uint64_t seed = 0;
  int64_t example = 0;  // the participant whose hidden space is shown
};

std::vector<Parameter> procedure_parameters();
// A model that does not learn needs no familiarisation.
Procedure read_procedure(const Parameters& parameters, bool model_learns);

struct Trial {
  uint32_t item;
  float looking;  // before anything is learnt from it
};

// All that one infant did.
struct InfantRecord {
  int64_t participant = 0;

  int64_t trials = 0;
  int64_t presentations = 0;
  bool habituated = false;
  bool diverged = false;               // after `presentations`; then its looking times mean nothing
  std::vector<Trial> familiarisation;  // the first Procedure::trials_kept
  // [checkpoint][test item]. Once an infant has habituated, its final test stands for the rest.
  std::vector<float> looking;
  std::vector<double> extras;  // of the model
  std::array<Representations, kStages> representations;
  // Between the correlated and the uncorrelated item.
  std::array<double, kStages> hidden_distance{kMissing, kMissing, kMissing};
};

// `participants` are of `group`, and must fit in one cohort.
std::vector<InfantRecord> run_procedure(const Procedure& procedure, const Model& model,
                                        const Group& group, std::span<const int64_t> participants,
                                        const Monitor& monitor);

}  // namespace deltalab::habituation
