// Spreading makes every feature active, so a trial is dense. The weights are kept twice, once for
// each direction, so that neither pass sums across lanes; the copies get the same updates and stay
// equal to the bit. Each update waits for the next trial's passes, and rides along with them.
#include "naming/models/spreading.h"

#include <algorithm>

#include "naming/models/coding.h"
#include "naming/models/word_layer.h"

#ifndef DELTALAB_SPREADING_STATE
#define DELTALAB_SPREADING_STATE
namespace deltalab::naming {
namespace {

// Sums run in this many interleaved chains, to hide the latency of a multiply-add.
constexpr size_t kChains = 4;

// Stored as strips of kLanes columns, each strip row after row.
struct StripMatrix {
  StripMatrix(size_t row_count, size_t column_count)
      : rows((row_count + kChains - 1) / kChains * kChains),
        columns(padded(column_count)),
        cells(rows * columns) {}
  size_t index(size_t row, size_t column) const {
    return (column / kLanes * rows + row) * kLanes + column % kLanes;
  }

  size_t rows;
  size_t columns;
  AlignedFloats cells;
};

struct SpreadingState {
  explicit SpreadingState(const Coding& shape)
      : coding(&shape),
        layer(shape.words.size()),
        forward(shape.rows, layer.words),
        backward(layer.words, shape.rows),
        error(layer.width),
        net_input(layer.width),
        input(backward.columns),
        previous_input(backward.columns),
        read_input(backward.columns),
        multiplicity(backward.columns) {
    std::copy(shape.multiplicity.begin(), shape.multiplicity.end(), multiplicity.begin());
  }

  const Coding* coding;
  WordLayer layer;
  StripMatrix forward;   // features by words
  StripMatrix backward;  // words by features
  // The weights lack previous_input * error, which is the update that waits.
  AlignedFloats error, net_input;
  AlignedFloats input, previous_input, read_input, multiplicity;
  std::vector<float> activity;
  CodedInput lingering;
};

}  // namespace
}  // namespace deltalab::naming
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "naming/models/spreading.cpp"
#include <hwy/foreach_target.h>

#include "naming/models/word_layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {
namespace {

using naming::CodedInput;
using naming::kChains;
using naming::SpreadingState;

// matrix += row_change * column_change (their outer product); then product = row_input * matrix.
HWY_NOINLINE void update_and_multiply(naming::StripMatrix& matrix, const float* row_change,
                                      const float* column_change, const float* row_input,
                                      float* product) {
  float* HWY_RESTRICT cell = matrix.cells.data();
  const size_t rows = matrix.rows;
  for (size_t strip = 0; strip < matrix.columns; strip += kLanes) {
    Group change;
    HWY_UNROLL(16)
    for (size_t part = 0; part < kParts; ++part)
      change[part] = load(column_change + strip + part * kWidth);
    std::array<Group, kChains> sums{zero_group(), zero_group(), zero_group(), zero_group()};
    for (size_t row = 0; row < rows; row += kChains) {
      HWY_UNROLL(4)
      for (size_t chain = 0; chain < kChains; ++chain) {
        const Floats factor = splat(row_change[row + chain]);
        const Floats input = splat(row_input[row + chain]);
        HWY_UNROLL(16)
        for (size_t part = 0; part < kParts; ++part, cell += kWidth) {
          const Floats weight = hn::MulAdd(factor, change[part], load(cell));
          store(weight, cell);
          sums[chain][part] = hn::MulAdd(weight, input, sums[chain][part]);
        }
      }
    }
    HWY_UNROLL(16)
    for (size_t part = 0; part < kParts; ++part)
      store(hn::Add(hn::Add(sums[0][part], sums[1][part]), hn::Add(sums[2][part], sums[3][part])),
            product + strip + part * kWidth);
  }
}

// Activates the words from the picture alone.
HWY_INLINE void first_pass(SpreadingState& state, const CodedInput& picture, const float* draws,
                           float noise) {
  float overlap = 0;
  for (const auto [row, value] : picture.reads) overlap += value * state.previous_input[row];
  for (size_t at = 0; at < state.layer.width; at += kWidth) {
    const float* column = &state.forward.cells[state.forward.index(0, at)];
    Floats net = hn::Mul(load(draws + at), splat(noise));
    for (const auto [row, value] : picture.reads)
      net = hn::MulAdd(load(column + row * kLanes), splat(value), net);
    net = hn::MulAdd(load(&state.error[at]), splat(overlap), net);
    store(hn::Mul(logistic(net), load(&state.layer.in_use[at])), &state.layer.activations[at]);
  }
}

// Sets `input` to what the words send back, or to the picture's own value where that is higher.
HWY_INLINE void spread_back(SpreadingState& state, const CodedInput& picture) {
  update_and_multiply(state.backward, state.error.data(), state.previous_input.data(),
                      state.layer.activations.data(), state.input.data());
  for (size_t at = 0; at < state.input.size(); at += kWidth) {
    const Floats level = logistic(load(&state.input[at]));
    store(level, &state.input[at]);
    store(hn::Mul(level, load(&state.multiplicity[at])), &state.read_input[at]);
  }
  for (const auto [row, value] : picture.writes) {
    state.input[row] = std::max(state.input[row], value);
    state.read_input[row] = state.input[row] * state.multiplicity[row];
  }
}

HWY_INLINE naming::Outcome second_pass(SpreadingState& state, int32_t word, const float* draws,
                                       const naming::TrialConstants& constants) {
  update_and_multiply(state.forward, state.previous_input.data(), state.error.data(),
                      state.read_input.data(), state.net_input.data());
  Competition competition(state.layer, constants, word);
  for (size_t group = 0; group < state.layer.width; group += kLanes) {
    HWY_UNROLL(16)
    for (size_t part = 0; part < kParts; ++part) {
      const size_t at = group + part * kWidth;
      const Floats net =
          hn::MulAdd(load(draws + at), splat(constants.noise), load(&state.net_input[at]));
      store(competition.activate(at, part, net), &state.error[at]);
    }
  }
  state.previous_input.swap(state.input);
  return competition.select();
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
  }
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {
HWY_EXPORT(name_spreading);

namespace naming {
namespace {

class SpreadingNetwork final : public Network {
 public:
  explicit SpreadingNetwork(const Coding& coding) : state_(coding) {}

  void name(std::span<const int32_t> words, const Dynamics& dynamics, NoiseStream& noise,
            std::span<Outcome> outcomes) override {
    if (dynamics.residual > 0) state_.activity.resize(state_.coding->rows);
    HWY_DYNAMIC_DISPATCH(name_spreading)(state_, words, TrialConstants(dynamics), noise, outcomes);
  }

  void clear_residual() override { state_.activity.clear(); }

  // Every trial changes every weight.
  void save(std::span<const int32_t> /*words*/) override { saved_.assign(1, state_); }
  void restore() override { state_ = saved_[0]; }

  std::unique_ptr<Network> copy() const override {
    return std::make_unique<SpreadingNetwork>(*this);
  }

  std::vector<double> weights() const override {
    std::vector<double> expanded;
    for (size_t word = 0; word < state_.layer.words; ++word)
      for (const RowValue& feature : state_.coding->features)
        expanded.push_back(state_.forward.cells[state_.forward.index(feature.row, word)] +
                           state_.previous_input[feature.row] * state_.error[word]);
    return expanded;
  }

 private:
  SpreadingState state_;
  std::vector<SpreadingState> saved_;  // at most one
};

}  // namespace

std::unique_ptr<const Model> spreading_model(const Patterns& patterns, ModelOptions /*options*/) {
  require_no_negative_values(patterns, "model.kind \"seip-modified\"");
  Coding coding = merged_coding(patterns, Merge::kIdentical);
  const double cells = static_cast<double>(padded(patterns.words.size())) * padded(coding.rows);
  // Both directions, and a saved copy of each.
  require_weights_fit(patterns, 4 * sizeof(float) * cells);
  return std::make_unique<ModelOf<SpreadingNetwork, Coding>>(std::move(coding), 8 * cells);
}

}  // namespace naming
}  // namespace deltalab
#endif
