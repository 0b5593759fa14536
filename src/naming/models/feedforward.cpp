#include "naming/models/feedforward.h"

#include <algorithm>

#include "naming/models/coding.h"
#include "naming/models/word_layer.h"

#ifndef DELTALAB_FEEDFORWARD_STATE
#define DELTALAB_FEEDFORWARD_STATE
namespace deltalab::naming {
namespace {

struct FeedforwardState {
  const Coding* coding;
  WordLayer layer;
  AlignedFloats weights;        // coding->rows rows of layer.width
  std::vector<float> activity;  // the previous input, kept only under residual activation
  CodedInput lingering;
};

}  // namespace
}  // namespace deltalab::naming
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "naming/models/feedforward.cpp"
#include <hwy/foreach_target.h>

#include "naming/models/word_layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {
namespace {

using naming::CodedInput;
using naming::FeedforwardState;

struct Trial {
  float* weights;
  size_t width;
  std::span<const naming::RowValue> reads;
  std::span<const naming::RowValue> writes;
  const float* draws;
  float noise;
};

// A word's error depends on its own net input alone, so each tile of words is read, activated and
// updated while it is in registers.
template <size_t kGroups>
HWY_INLINE void run_tile(const Trial& trial, size_t first, Competition& competition) {
  constexpr size_t kVectors = kGroups * kParts;
  std::array<Floats, kVectors> tile;
  HWY_UNROLL(16)
  for (size_t v = 0; v < kVectors; ++v)
    tile[v] = hn::Mul(load(trial.draws + first + v * kWidth), splat(trial.noise));
  for (const auto [row, value] : trial.reads) {
    const float* weights = trial.weights + row * trial.width + first;
    HWY_UNROLL(16)
    for (size_t v = 0; v < kVectors; ++v)
      tile[v] = hn::MulAdd(load(weights + v * kWidth), splat(value), tile[v]);
  }
  HWY_UNROLL(16)
  for (size_t v = 0; v < kVectors; ++v)
    tile[v] = competition.activate(first + v * kWidth, v % kParts, tile[v]);
  for (const auto [row, value] : trial.writes) {
    float* weights = trial.weights + row * trial.width + first;
    HWY_UNROLL(16)
    for (size_t v = 0; v < kVectors; ++v)
      store(hn::MulAdd(tile[v], splat(value), load(weights + v * kWidth)), weights + v * kWidth);
  }
}

void name_feedforward(FeedforwardState& state, std::span<const int32_t> words,
                      const naming::TrialConstants constants, NoiseStream& noise,
                      std::span<naming::Outcome> outcomes) {
  const size_t width = state.layer.width;
  for (size_t index = 0; index < words.size(); ++index) {
    const CodedInput* input = &state.coding->words[words[index]];
    if (constants.residual > 0) {
      add_residual(*state.coding, words[index], constants.residual, state.activity,
                   state.lingering);
      input = &state.lingering;
    }
    const Trial trial{state.weights.data(), width,          input->reads, input->writes,
                      noise.take(width),    constants.noise};
    Competition competition(state.layer, constants, words[index]);
    size_t first = 0;
    for (; first + 3 * kLanes <= width; first += 3 * kLanes) run_tile<3>(trial, first, competition);
    for (; first < width; first += kLanes) run_tile<1>(trial, first, competition);
    outcomes[index] = competition.select();
  }
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {
HWY_EXPORT(name_feedforward);

namespace naming {
namespace {

class FeedforwardNetwork final : public Network {
 public:
  explicit FeedforwardNetwork(const Coding& coding)
      : state_{&coding, WordLayer(coding.words.size()),
               AlignedFloats(coding.rows * padded(coding.words.size()))} {}

  void name(std::span<const int32_t> words, const Dynamics& dynamics, NoiseStream& noise,
            std::span<Outcome> outcomes) override {
    if (dynamics.residual > 0) state_.activity.resize(state_.coding->rows);
    HWY_DYNAMIC_DISPATCH(name_feedforward)
    (state_, words, TrialConstants(dynamics), noise, outcomes);
  }

  void clear_residual() override { state_.activity.clear(); }

  void save(std::span<const int32_t> words) override {
    saved_rows_.clear();
    constexpr size_t kCheapToCopy = 8192;
    if (state_.weights.size() <= kCheapToCopy) {
      saved_ = state_.weights;
      return;
    }
    std::vector<bool> is_saved(state_.coding->rows);
    saved_.clear();
    for (const int32_t word : words) {
      for (const RowValue& write : state_.coding->words[word].writes) {
        if (is_saved[write.row]) continue;
        is_saved[write.row] = true;
        saved_rows_.push_back(write.row);
        saved_.insert(saved_.end(), row(write.row), row(write.row + 1));
      }
    }
  }

  void restore() override {
    if (saved_rows_.empty()) std::copy(saved_.begin(), saved_.end(), row(0));
    const size_t width = state_.layer.width;
    for (size_t i = 0; i < saved_rows_.size(); ++i)
      std::copy_n(saved_.data() + i * width, width, row(saved_rows_[i]));
  }

  std::unique_ptr<Network> copy() const override {
    return std::make_unique<FeedforwardNetwork>(*this);
  }

  std::vector<double> weights() const override {
    std::vector<double> expanded;
    for (size_t word = 0; word < state_.layer.words; ++word)
      for (const RowValue& feature : state_.coding->features)
        expanded.push_back(feature.value * state_.weights[feature.row * state_.layer.width + word]);
    return expanded;
  }

 private:
  float* row(size_t index) { return state_.weights.data() + index * state_.layer.width; }

  FeedforwardState state_;
  AlignedFloats saved_;
  std::vector<uint32_t> saved_rows_;  // empty if all are saved
};

Coding cheapest_coding(const Patterns& patterns, ModelOptions options) {
  constexpr size_t kMostWordsForNetInputs = 1024;
  Coding merged = merged_coding(patterns, Merge::kProportional);
  if (options.residual || options.inspectable || patterns.words.size() > kMostWordsForNetInputs)
    return merged;
  Coding net_inputs = net_input_coding(patterns);
  return net_inputs.cost() < merged.cost() ? net_inputs : merged;
}

}  // namespace

std::unique_ptr<const Model> feedforward_model(const Patterns& patterns, ModelOptions options) {
  Coding coding = cheapest_coding(patterns, options);
  const double width = padded(patterns.words.size());
  require_weights_fit(patterns, sizeof(float) * width * coding.rows);
  constexpr double kActivationCost = 40;
  const double trial_cost = width * (coding.cost() + kActivationCost);
  return std::make_unique<ModelOf<FeedforwardNetwork, Coding>>(std::move(coding), trial_cost);
}

}  // namespace naming
}  // namespace deltalab
#endif
