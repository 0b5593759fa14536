// The patterns that networks are tested on, and what counts as right.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "core/parameters.h"
#include "families/tlearn/items.h"
#include "families/tlearn/materials.h"

namespace deltalab::tlearn {

// Summaries and the report follow no more than these. The tables of participants have everything.
inline constexpr size_t kMostItemsSummarised = 200;
inline constexpr size_t kMostPatternsSummarised = 1'000;
inline constexpr size_t kMostOutputsSummarised = 100;
inline constexpr size_t kMostWeightsSummarised = 10'000;

// What the targets allow, which decides the headline. Errors are RMS.
struct Demands {
  double blind_error = kMissing;  // the least that one response to every pattern can give
  // The least that any function of the present input can give. It is above 0 if one input has
  // several targets, as in predicting a sequence.
  double memoryless_error = kMissing;
  bool is_graded = false;  // the targets are amounts, not just on and off

  bool is_uncertain() const { return memoryless_error > 0; }
};

struct TestSet {
  std::shared_ptr<const Material> as_read;
  std::shared_ptr<const Material> prepared;  // for the simulator
  bool has_targets = false;
  Demands demands;

  Items items;
  Items kinds;                      // by test.by; they have no labels if there is nothing to go by
  std::vector<uint32_t> positions;  // in a sequence, from 1; empty if there are none

  Code code;                            // of the outputs; may be empty
  std::vector<int32_t> target_symbols;  // [pattern][slot]; kNoSymbol where the target is none
  double tolerance = 0;
  bool is_tolerance_given = false;  // else the nearest symbol alone decides for its outputs

  size_t size() const { return as_read->patterns.count; }
  size_t summarised_items() const { return std::min(items.labels.size(), kMostItemsSummarised); }
  size_t summarised_patterns() const { return std::min(size(), kMostPatternsSummarised); }
  bool has_kinds() const { return !kinds.labels.empty(); }

  // One pattern's part of [pattern][slot].
  std::span<const int32_t> symbols_at(const std::vector<int32_t>& symbols, size_t pattern) const {
    return std::span(symbols).subspan(pattern * code.slots.size(), code.slots.size());
  }
  std::string target(size_t pattern) const {
    return code.spelt(symbols_at(target_symbols, pattern));
  }
  std::string response(size_t pattern, std::span<const int32_t> symbols) const {
    return code.spelt_beside(symbols, symbols_at(target_symbols, pattern));
  }
};

std::vector<Parameter> test_parameters();

// Unless test.data says otherwise, the test is all of `training`'s file.
TestSet read_test(const Parameters& parameters, const PatternSource& training,
                  const Simulator& simulator, const Notation& notation, Inputs& inputs);

}  // namespace deltalab::tlearn
