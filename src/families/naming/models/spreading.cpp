// Spreading makes every feature active, so a trial is dense. Each update waits for the next trial,
// and rides along with its reverse pass, so that the weights are stored once a trial.
#include "families/naming/models/delta_rule.h"

#include <algorithm>

#include "families/naming/models/coding.h"
#include "families/naming/models/word_layer.h"

#ifndef DELTALAB_SPREADING_STATE
#define DELTALAB_SPREADING_STATE
namespace deltalab::naming {
namespace {

// A narrow tile is summed in up to this many interleaved chains, to hide a multiply-add's latency.
constexpr size_t kMostChains = 4;

// Words by features, padded with zeros.
struct Matrix {
  Matrix(size_t row_count, size_t column_count)
      : rows((row_count + kMostChains - 1) / kMostChains * kMostChains),
        columns(padded(column_count)),
        cells(padded(row_count) * columns) {}

  size_t rows;
  size_t columns;
  AlignedFloats cells;
};

struct SpreadingState {
  explicit SpreadingState(const Coding& shape)
      : coding(&shape),
        layer(shape.words.size()),
        weights(layer.words, shape.rows),
        error(layer.width),
        net_input(layer.width),
        fading_input(layer.width),
        input(weights.columns),
        previous_input(weights.columns),
        read_input(weights.columns),
        multiplicity(weights.columns) {
    std::copy(shape.multiplicity.begin(), shape.multiplicity.end(), multiplicity.begin());
  }

  const Coding* coding;
  WordLayer layer;
  Matrix weights;
  // The weights lack previous_input * error, which is the update that waits.
  AlignedFloats error, net_input, fading_input;
  AlignedFloats input, previous_input, read_input, multiplicity;
  AlignedFloats fading;  // the part of the weights that fades, laid out as they are; or empty
  // Fading waits too: both are to lose `lost` of `fading`, which then takes `share` of the update.
  float lost = 0;
  float share = 0;
  std::vector<float> activity;
  CodedInput lingering;
};

}  // namespace
}  // namespace deltalab::naming
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "families/naming/models/spreading.cpp"
#include <hwy/foreach_target.h>

#include "families/naming/models/word_layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {
namespace {

using naming::CodedInput;
using naming::SpreadingState;

// Makes the waiting changes to kGroups groups of the weights' columns, from `first`, and sets
// `input` there to activations * weights.
template <size_t kGroups, size_t kChains, bool kFades>
HWY_INLINE void pass_tile(SpreadingState& state, size_t first) {
  constexpr size_t kVectors = kGroups * kParts;
  const size_t rows = state.weights.rows;
  const size_t columns = state.weights.columns;
  const float* const errors = state.error.data();
  const float* const activations = state.layer.activations.data();
  const Floats lost = splat(state.lost);
  const float share = state.share;
  std::array<Floats, kVectors> change;
  std::array<std::array<Floats, kVectors>, kChains> sums;
  for (size_t v = 0; v < kVectors; ++v) {
    change[v] = load(&state.previous_input[first + v * kWidth]);
    for (size_t chain = 0; chain < kChains; ++chain) sums[chain][v] = splat(0);
  }
  float* const cells = state.weights.cells.data();
  float* const fading = state.fading.data();
  for (size_t row = 0, start = first; row < rows; row += kChains) {
    for (size_t chain = 0; chain < kChains; ++chain, start += columns) {
      const Floats error = splat(errors[row + chain]);
      const Floats fading_error = splat(share * errors[row + chain]);
      const Floats activation = splat(activations[row + chain]);
      for (size_t v = 0, at = start; v < kVectors; ++v, at += kWidth) {
        Floats weight = mul_add(error, change[v], load(cells + at));
        if constexpr (kFades) {
          const Floats before = load(fading + at);
          weight = neg_mul_add(before, lost, weight);
          store(mul_add(fading_error, change[v], neg_mul_add(before, lost, before)), fading + at);
        }
        store(weight, cells + at);
        sums[chain][v] = mul_add(weight, activation, sums[chain][v]);
      }
    }
  }
  for (size_t v = 0; v < kVectors; ++v) {
    for (size_t chain = 1; chain < kChains; ++chain)
      sums[0][v] = hn::Add(sums[0][v], sums[chain][v]);
    store(sums[0][v], &state.input[first + v * kWidth]);
  }
}

template <bool kFades>
HWY_NOINLINE void update_and_multiply(SpreadingState& state) {
  const size_t columns = state.weights.columns;
  size_t first = 0;
  for (; first + 3 * kLanes <= columns; first += 3 * kLanes) pass_tile<3, 1, kFades>(state, first);
  if (columns - first == 2 * kLanes) pass_tile<2, 2, kFades>(state, first);
  if (columns - first == kLanes) pass_tile<1, naming::kMostChains, kFades>(state, first);
}

// product = cells * read_input, where `cells` are laid out as the weights.
HWY_NOINLINE void multiply_forward(const SpreadingState& state, const float* cells,
                                   float* product) {
  const size_t columns = state.weights.columns;
  const float* input = state.read_input.data();
  for (size_t word = 0, words = state.layer.words; word < words; word += 4)
    dot_four_rows(cells + word * columns, columns, input, columns, product + word);
}

// The same for the picture alone, gathering its features' columns if they are few.
HWY_INLINE void read_picture(SpreadingState& state, const CodedInput& picture, const float* cells,
                             float* product) {
  constexpr size_t kGatherCost = 16;  // of a column, against one in a dense pass
  const size_t columns = state.weights.columns;
  if (picture.reads.size() * kGatherCost > columns) {
    std::fill(state.read_input.begin(), state.read_input.end(), 0.0F);
    for (const auto& [row, value] : picture.reads) state.read_input[row] = value;
    multiply_forward(state, cells, product);
    return;
  }
  const auto offsets = hn::Mul(hn::Iota(kInts, 0), hn::Set(kInts, columns));
  for (size_t at = 0; at < state.layer.width; at += kWidth) {
    Floats net = splat(0);
    for (const auto& [row, value] : picture.reads)
      net =
          mul_add(hn::GatherIndex(kFloats, cells + at * columns + row, offsets), splat(value), net);
    store(net, product + at);
  }
}

// Takes out of net_input what the weights are about to lose.
HWY_INLINE void subtract_lost(SpreadingState& state, const CodedInput& picture) {
  read_picture(state, picture, state.fading.data(), state.fading_input.data());
  for (size_t at = 0; at < state.layer.width; at += kWidth) {
    float* const net = &state.net_input[at];
    store(neg_mul_add(load(&state.fading_input[at]), splat(state.lost), load(net)), net);
  }
}

// Activates the words from the picture alone.
HWY_INLINE void first_pass(SpreadingState& state, const CodedInput& picture, const float* draws,
                           float noise) {
  read_picture(state, picture, state.weights.cells.data(), state.net_input.data());
  if (state.lost > 0) subtract_lost(state, picture);
  float overlap = 0;
  for (const auto& [row, value] : picture.reads) overlap += value * state.previous_input[row];
  for (size_t group = 0; group < state.layer.width; group += kLanes) {
    Group level;
    for (size_t part = 0, at = group; part < kParts; ++part, at += kWidth) {
      const Floats net = mul_add(load(draws + at), splat(noise), load(&state.net_input[at]));
      level[part] = logistic(mul_add(load(&state.error[at]), splat(overlap), net),
                             load(&state.layer.in_use[at]));
    }
    for (size_t part = 0; part < kParts; ++part)
      store(level[part], &state.layer.activations[group + part * kWidth]);
  }
}

// Sets `input` to what the words send back, or to the picture's own value where that is higher.
HWY_INLINE void spread_back(SpreadingState& state, const CodedInput& picture) {
  float* const input = state.input.data();
  float* const read_input = state.read_input.data();
  const float* const multiplicity = state.multiplicity.data();
  if (state.fading.empty()) {
    update_and_multiply<false>(state);
  } else {
    update_and_multiply<true>(state);
  }
  for (size_t group = 0, end = state.input.size(); group < end; group += kLanes) {
    Group level;
    for (size_t part = 0; part < kParts; ++part)
      level[part] = logistic(load(input + group + part * kWidth));
    for (size_t part = 0, at = group; part < kParts; ++part, at += kWidth) {
      store(level[part], input + at);
      store(hn::Mul(level[part], load(multiplicity + at)), read_input + at);
    }
  }
  for (const auto& [row, value] : picture.writes) {
    input[row] = std::max(input[row], value);
    read_input[row] = input[row] * multiplicity[row];
  }
}

HWY_INLINE naming::Outcome second_pass(SpreadingState& state, int32_t word, const float* draws,
                                       const naming::TrialConstants& constants) {
  multiply_forward(state, state.weights.cells.data(), state.net_input.data());
  Competition competition(state.layer, constants, word);
  for (size_t group = 0; group < state.layer.width; group += kLanes) {
    HWY_UNROLL(16)
    for (size_t part = 0; part < kParts; ++part) {
      const size_t at = group + part * kWidth;
      const Floats net =
          mul_add(load(draws + at), splat(constants.noise), load(&state.net_input[at]));
      store(competition.activate(at, part, net), &state.error[at]);
    }
  }
  state.previous_input.swap(state.input);
  return competition.select();
}

// Makes the changes that wait, and leaves the loss of `lost` of the fading part waiting.
void pause_spreading(SpreadingState& state, float lost) {
  update_and_multiply<true>(state);
  std::fill(state.error.begin(), state.error.end(), 0.0F);
  state.lost = lost;
}

void name_spreading(SpreadingState& state, std::span<const int32_t> words,
                    const naming::TrialConstants constants, NoiseStream& noise,
                    std::span<naming::Outcome> outcomes) {
  for (size_t index = 0; index < words.size(); ++index) {
    const CodedInput* picture = &state.coding->words[words[index]];
    if (constants.residual > 0) {
      add_residual(*state.coding, words[index], constants.residual, state.activity,
                   state.lingering);
      picture = &state.lingering;
    }
    first_pass(state, *picture, noise.take(state.layer.width), constants.noise);
    spread_back(state, *picture);
    std::copy_n(state.input.begin(), state.activity.size(), state.activity.begin());
    outcomes[index] = second_pass(state, words[index], noise.take(state.layer.width), constants);
    state.lost = state.fading.empty() ? 0 : static_cast<float>(1 - constants.retention);
    state.share = 1 - constants.lasting;
  }
  count_boosts(constants, outcomes.first(words.size()));
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {
HWY_EXPORT(name_spreading);
HWY_EXPORT(pause_spreading);

namespace naming {
namespace {

class SpreadingNetwork final : public Speaker {
 public:
  explicit SpreadingNetwork(const Coding& coding) : state_(coding) {}

  void name(std::span<const int32_t> words, const Dynamics& given, NoiseStream& noise,
            std::span<Outcome> outcomes) override {
    const NetworkDynamics& dynamics = values_of(given);
    if (dynamics.residual > 0) state_.activity.resize(state_.coding->rows);
    const TrialConstants constants(dynamics);
    if (constants.forgets) state_.fading.resize(state_.weights.cells.size());
    HWY_DYNAMIC_DISPATCH(name_spreading)(state_, words, constants, noise, outcomes);
  }

  void pause(double trials, const Dynamics& given) override {
    if (state_.fading.empty()) return;
    HWY_DYNAMIC_DISPATCH(pause_spreading)(state_, 1 - retention(values_of(given), trials));
  }

  void clear_residual() override { state_.activity.clear(); }

  bool forget() override {
    state_.fading.clear();
    state_.lost = 0;
    clear_residual();
    for (AlignedFloats* values : {&state_.weights.cells, &state_.error, &state_.previous_input})
      std::fill(values->begin(), values->end(), 0.0F);
    return true;
  }

  // Every trial changes every weight.
  bool save(std::span<const int32_t> /*words*/) override {
    saved_.assign(1, state_);
    return true;
  }
  void restore() override { state_ = saved_[0]; }

  std::unique_ptr<Speaker> copy() const override {
    return std::make_unique<SpreadingNetwork>(*this);
  }

  Memory memory() const override {
    Memory memory{.residual = state_.coding->by_feature(state_.activity)};
    for (size_t word = 0; word < state_.layer.words; ++word) {
      for (const RowValue& feature : state_.coding->features) {
        const size_t cell = word * state_.weights.columns + feature.row;
        const float update = state_.previous_input[feature.row] * state_.error[word];
        memory.weights.push_back(state_.weights.cells[cell] + update);
        if (state_.fading.empty()) continue;
        const float lost = state_.lost * state_.fading[cell];
        memory.weights.back() -= lost;
        memory.fading.push_back(state_.fading[cell] - lost + state_.share * update);
      }
    }
    return memory;
  }

 private:
  SpreadingState state_;
  std::vector<SpreadingState> saved_;  // at most one
};

}  // namespace

std::unique_ptr<const Model> spreading_model(const Patterns& patterns, ModelOptions options) {
  require_no_negative_values(patterns, "model.kind \"seip-modified\"");
  Coding coding = merged_coding(patterns, Merge::kIdentical);
  const double cells = static_cast<double>(padded(patterns.words.size())) * padded(coding.rows);
  // The weights, and a saved copy.
  require_weights_fit(patterns, 2 * sizeof(float) * cells * (options.forgets ? 2 : 1));
  return std::make_unique<ModelOf<SpreadingNetwork, Coding>>(std::move(coding), 6 * cells);
}

}  // namespace naming
}  // namespace deltalab
#endif
