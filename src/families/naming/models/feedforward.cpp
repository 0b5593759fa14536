#include "families/naming/models/delta_rule.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>

#include "families/naming/models/coding.h"
#include "families/naming/models/fading.h"
#include "families/naming/models/word_layer.h"

#ifndef DELTALAB_FEEDFORWARD_STATE
#define DELTALAB_FEEDFORWARD_STATE
namespace deltalab::naming {
namespace {

// The groups of words that fit in registers at once.
constexpr size_t kTile = 3;

// Where a block learns when it is named beside others. Only the rows that it reads are filled.
struct Branch {
  WordLayer layer;
  AlignedFloats weights;
};

struct FeedforwardState {
  const Coding* coding;
  WordLayer layer;
  AlignedFloats weights;        // coding->rows rows of layer.width
  std::vector<float> activity;  // the previous input, kept only under residual activation
  CodedInput lingering;
  std::vector<Branch> branches;
  FadingWeights fading;  // laid out as `weights`, to which they add
};

}  // namespace
}  // namespace deltalab::naming
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "families/naming/models/feedforward.cpp"
#include <hwy/foreach_target.h>

#include "families/naming/models/word_layer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {
namespace {

using naming::CodedInput;
using naming::FeedforwardState;
using naming::kTile;

constexpr size_t kAhead = kTile * kLanes;  // how far a wide layer prefetches

struct Trial {
  float* weights;
  size_t width;
  std::span<const naming::RowValue> reads;
  std::span<const naming::RowValue> writes;
  const float* draws;
  float noise;
};

// What a trial does with the fading weights.
struct Fade {
  float* cells;
  float strength;  // as they are read
  float lasting;   // the share of a change that goes to the other weights
  float gain;      // by which a change is multiplied for the cells
};

template <size_t kGroups>
using Tile = std::array<Floats, kGroups * kParts>;

// The net inputs of the words from `first`.
template <size_t kGroups, bool kFetchesAhead = false>
HWY_INLINE void read_tile(const Trial& trial, size_t first, Tile<kGroups>& tile) {
  HWY_UNROLL(16)
  for (size_t v = 0; v < tile.size(); ++v)
    tile[v] = hn::Mul(load(trial.draws + first + v * kWidth), splat(trial.noise));
  for (const auto& [row, value] : trial.reads) {
    const float* weights = trial.weights + row * trial.width + first;
    // The processor does not follow so many rows at once by itself.
    for (size_t group = 0; kFetchesAhead && group < kGroups; ++group)
      hwy::Prefetch(weights + kAhead + group * kLanes);
    HWY_UNROLL(16)
    for (size_t v = 0; v < tile.size(); ++v)
      tile[v] = mul_add(load(weights + v * kWidth), splat(value), tile[v]);
  }
}

// Replaces net inputs by errors.
template <size_t kGroups>
HWY_INLINE void activate_tile(Competition& competition, size_t first, Tile<kGroups>& tile) {
  HWY_UNROLL(16)
  for (size_t v = 0; v < tile.size(); ++v)
    tile[v] = competition.activate(first + v * kWidth, v % kParts, tile[v]);
}

template <size_t kGroups>
HWY_INLINE void read_fading(const Trial& trial, const Fade& fade, size_t first,
                            Tile<kGroups>& tile) {
  for (const auto& [row, value] : trial.reads) {
    const float* cells = fade.cells + row * trial.width + first;
    const Floats input = splat(value * fade.strength);
    HWY_UNROLL(16)
    for (size_t v = 0; v < tile.size(); ++v)
      tile[v] = mul_add(load(cells + v * kWidth), input, tile[v]);
  }
}

// Adds the change to `cells`, which are laid out as the trial's weights.
template <size_t kGroups>
HWY_INLINE void write_tile(const Trial& trial, float* cells, size_t first,
                           const Tile<kGroups>& errors) {
  for (const auto& [row, value] : trial.writes) {
    float* weights = cells + row * trial.width + first;
    const Floats input = splat(value);
    HWY_UNROLL(16)
    for (size_t v = 0; v < errors.size(); ++v)
      store(mul_add(errors[v], input, load(weights + v * kWidth)), weights + v * kWidth);
  }
}

template <size_t kGroups>
HWY_INLINE void write_share(const Trial& trial, float* cells, float share, size_t first,
                            Tile<kGroups> errors) {
  if (share == 0) return;
  for (Floats& error : errors) error = hn::Mul(error, splat(share));
  write_tile<kGroups>(trial, cells, first, errors);
}

// A word's error depends on its own net input alone, so each tile of words is read, activated and
// updated while it is in registers.
template <size_t kGroups, bool kFades, bool kFetchesAhead = false>
HWY_INLINE void run_tile(const Trial& trial, const Fade& fade, size_t first,
                         Competition& competition) {
  Tile<kGroups> tile;
  read_tile<kGroups, kFetchesAhead>(trial, first, tile);
  if constexpr (kFades) read_fading<kGroups>(trial, fade, first, tile);
  activate_tile<kGroups>(competition, first, tile);
  if constexpr (kFades) {
    write_share<kGroups>(trial, trial.weights, fade.lasting, first, tile);
    write_share<kGroups>(trial, fade.cells, fade.gain, first, tile);
  } else {
    write_tile<kGroups>(trial, trial.weights, first, tile);
  }
}

HWY_INLINE Fade next_fade(naming::FadingWeights& fading, const naming::TrialConstants& constants) {
  fading.keep_in_range();
  const auto strength = static_cast<float>(fading.strength);
  fading.fade(constants.retention);
  return {fading.cells.data(), strength, constants.lasting,
          (1 - constants.lasting) / static_cast<float>(fading.strength)};
}

// kGroups is the layer's width in groups, or 0 for any width.
template <size_t kGroups, bool kFades>
HWY_NOINLINE void run_trials(FeedforwardState& state, std::span<const int32_t> words,
                             const naming::TrialConstants& given, NoiseStream& noise,
                             naming::Outcome* outcomes) {
  // Vector stores may alias anything, so what the loop needs is copied.
  const naming::TrialConstants constants = given;
  const size_t width = kGroups > 0 ? kGroups * kLanes : state.layer.width;
  float* const weights = state.weights.data();
  const CodedInput* const inputs = state.coding->words.data();
  for (const int32_t word : words) {
    const CodedInput* input = &inputs[word];
    if (HWY_UNLIKELY(constants.residual > 0)) {
      add_residual(*state.coding, word, constants.residual, state.activity, state.lingering);
      input = &state.lingering;
    }
    const float* draws = noise.take(width);
    const Trial trial{weights, width, input->reads, input->writes, draws, constants.noise};
    const Fade fade = kFades ? next_fade(state.fading, constants) : Fade{};
    Competition competition(state.layer, constants, word);
    if constexpr (kGroups > 0) {
      run_tile<kGroups, kFades>(trial, fade, 0, competition);
    } else {
      size_t first = 0;
      for (; first + kAhead + kTile * kLanes <= width; first += kTile * kLanes)
        run_tile<kTile, kFades, true>(trial, fade, first, competition);
      for (; first + kTile * kLanes <= width; first += kTile * kLanes)
        run_tile<kTile, kFades>(trial, fade, first, competition);
      for (; first < width; first += kLanes) run_tile<1, kFades>(trial, fade, first, competition);
    }
    *outcomes++ = competition.select();
  }
}

void name_feedforward(FeedforwardState& state, std::span<const int32_t> words,
                      const naming::TrialConstants& constants, NoiseStream& noise,
                      std::span<naming::Outcome> outcomes) {
  constexpr std::array kLasting{run_trials<0, false>, run_trials<1, false>, run_trials<2, false>,
                                run_trials<kTile, false>};
  constexpr std::array kFading{run_trials<0, true>, run_trials<1, true>, run_trials<2, true>,
                               run_trials<kTile, true>};
  const auto& by_groups = state.fading.is_blank ? kLasting : kFading;
  const size_t groups = state.layer.width / kLanes;
  by_groups[groups <= kTile ? groups : 0](state, words, constants, noise, outcomes.data());
  count_boosts(constants, outcomes.first(words.size()));
}

// Gives the branch the present weights of the rows that `words` read.
template <size_t kGroups>
HWY_INLINE void start_branch(const FeedforwardState& state, std::span<const int32_t> words,
                             naming::Branch& branch) {
  constexpr size_t kRow = kGroups * kLanes;
  uint64_t named = 0;
  for (const int32_t word : words) named |= uint64_t{1} << word;
  for (; named != 0; named &= named - 1)
    for (const naming::RowValue& read : state.coding->words[std::countr_zero(named)].reads)
      for (size_t at = read.row * kRow; at < (read.row + 1) * kRow; at += kWidth)
        store(load(&state.weights[at]), &branch.weights[at]);
}

// Names one block in each of kBranch..., a step of each in turn. A narrow network's trial is one
// chain of dependent instructions, and the other blocks' instructions fill its waits. A lane for
// each participant is slower: they name different words, so each lane needs other rows of weights.
template <size_t kGroups, size_t... kBranch>
HWY_NOINLINE void run_branches(FeedforwardState& state, std::span<const int32_t> words,
                               const naming::TrialConstants& given, NoiseStream& noise,
                               naming::Outcome* outcomes) {
  constexpr size_t kRow = kGroups * kLanes;
  const naming::TrialConstants constants = given;
  const size_t length = words.size() / sizeof...(kBranch);
  naming::Branch* const branches = state.branches.data();
  const CodedInput* const inputs = state.coding->words.data();
  (start_branch<kGroups>(state, words.subspan(kBranch * length, length), branches[kBranch]), ...);
  const float* const draws = noise.take(words.size() * kRow);
  const auto trial_at = [&](size_t index, naming::Branch& branch) HWY_ATTR {
    const CodedInput& input = inputs[words[index]];
    return Trial{branch.weights.data(), kRow,           input.reads, input.writes,
                 draws + index * kRow,  constants.noise};
  };
  for (size_t step = 0; step < length; ++step) {
    const std::array at{kBranch * length + step...};
    std::array<Tile<kGroups>, sizeof...(kBranch)> tiles;
    (read_tile<kGroups>(trial_at(at[kBranch], branches[kBranch]), 0, tiles[kBranch]), ...);
    std::array contests{Competition(branches[kBranch].layer, constants, words[at[kBranch]])...};
    (activate_tile<kGroups>(contests[kBranch], 0, tiles[kBranch]), ...);
    (write_tile<kGroups>(trial_at(at[kBranch], branches[kBranch]), branches[kBranch].weights.data(),
                         0, tiles[kBranch]),
     ...);
    ((outcomes[at[kBranch]] = contests[kBranch].select()), ...);
  }
}

void name_branches(FeedforwardState& state, std::span<const int32_t> words,
                   const naming::TrialConstants& constants, NoiseStream& noise,
                   std::span<naming::Outcome> outcomes) {
  constexpr std::array kByGroups{run_branches<1, 0, 1, 2, 3>, run_branches<2, 0, 1>,
                                 run_branches<kTile, 0, 1>};
  kByGroups[state.layer.width / kLanes - 1](state, words, constants, noise, outcomes.data());
  count_boosts(constants, outcomes.first(words.size()));
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {
HWY_EXPORT(name_feedforward);
HWY_EXPORT(name_branches);

namespace naming {
namespace {

class FeedforwardNetwork final : public Speaker {
 public:
  explicit FeedforwardNetwork(const Coding& coding)
      : state_{&coding, WordLayer(coding.words.size()),
               AlignedFloats(coding.rows * padded(coding.words.size()))} {}

  void name(std::span<const int32_t> words, const Dynamics& given, NoiseStream& noise,
            std::span<Outcome> outcomes) override {
    const NetworkDynamics& dynamics = values_of(given);
    if (dynamics.residual > 0) state_.activity.resize(state_.coding->rows);
    const TrialConstants constants(dynamics);
    if (constants.forgets) {
      state_.fading.cells.resize(state_.weights.size());
      state_.fading.is_blank = false;
    }
    HWY_DYNAMIC_DISPATCH(name_feedforward)(state_, words, constants, noise, outcomes);
  }

  void pause(double trials, const Dynamics& given) override {
    if (state_.fading.is_blank) return;
    const double left = retention(values_of(given), trials);
    if (left == 0) state_.fading.blank();
    state_.fading.keep_in_range();
    if (left > 0) state_.fading.fade(left);
  }

  size_t blocks_at_once(const Dynamics& given) const override {
    const NetworkDynamics& dynamics = values_of(given);
    if (dynamics.residual > 0 || state_.layer.width > kTile * kLanes) return 0;
    if (dynamics.lasting < 1 || !state_.fading.is_blank) return 0;
    return state_.layer.width == kLanes ? 4 : 2;
  }

  void name_apart(std::span<const int32_t> words, const Dynamics& given, NoiseStream& noise,
                  std::span<Outcome> outcomes) override {
    const NetworkDynamics& dynamics = values_of(given);
    if (state_.branches.empty())
      state_.branches.assign(blocks_at_once(given), {state_.layer, state_.weights});
    HWY_DYNAMIC_DISPATCH(name_branches)(state_, words, TrialConstants(dynamics), noise, outcomes);
  }

  void clear_residual() override { state_.activity.clear(); }

  bool forget() override {
    clear_residual();
    std::fill(state_.weights.begin(), state_.weights.end(), 0.0F);
    state_.fading.blank();
    return true;
  }

  bool save(std::span<const int32_t> words) override {
    saved_rows_.clear();
    saved_fading_ = state_.fading.is_blank ? FadingWeights() : state_.fading;
    constexpr size_t kCheapToCopy = 1024;
    if (state_.weights.size() <= kCheapToCopy) {
      saved_.assign(state_.weights.begin(), state_.weights.end());
      return true;
    }
    is_saved_.assign(state_.coding->rows, 0);
    for (const int32_t word : words) {
      for (const RowValue& write : state_.coding->words[word].writes) {
        if (is_saved_[write.row] != 0) continue;
        is_saved_[write.row] = 1;
        saved_rows_.push_back(write.row);
      }
    }
    const size_t width = state_.layer.width;
    saved_.resize(saved_rows_.size() * width);
    for (size_t i = 0; i < saved_rows_.size(); ++i)
      std::copy_n(row(saved_rows_[i]), width, saved_.data() + i * width);
    return true;
  }

  void restore() override {
    if (saved_rows_.empty()) std::copy(saved_.begin(), saved_.end(), row(0));
    const size_t width = state_.layer.width;
    for (size_t i = 0; i < saved_rows_.size(); ++i)
      std::copy_n(saved_.data() + i * width, width, row(saved_rows_[i]));
    restore_fading();
  }

  std::unique_ptr<Speaker> copy() const override {
    return std::make_unique<FeedforwardNetwork>(*this);
  }

  Memory memory() const override {
    Memory memory{expanded(state_.weights, 1), {}, state_.coding->by_feature(state_.activity)};
    if (!state_.fading.is_blank)
      memory.fading = expanded(state_.fading.cells, state_.fading.strength);
    for (size_t cell = 0; cell < memory.fading.size(); ++cell)
      memory.weights[cell] += memory.fading[cell];
    return memory;
  }

 private:
  std::vector<double> expanded(const AlignedFloats& cells, double factor) const {
    std::vector<double> weights;
    for (size_t word = 0; word < state_.layer.words; ++word)
      for (const RowValue& feature : state_.coding->features)
        weights.push_back(feature.value * cells[feature.row * state_.layer.width + word] * factor);
    return weights;
  }

  // If they were blank, only the saved rows can have changed.
  void restore_fading() {
    FadingWeights& fading = state_.fading;
    if (!saved_fading_.is_blank) {
      fading = saved_fading_;
      return;
    }
    if (!fading.is_blank && !saved_rows_.empty()) {
      for (const uint32_t saved : saved_rows_)
        std::fill_n(&fading.cells[saved * state_.layer.width], state_.layer.width, 0.0F);
      fading.is_blank = true;
    }
    fading.blank();
  }

  float* row(size_t index) { return state_.weights.data() + index * state_.layer.width; }

  FeedforwardState state_;
  std::vector<float> saved_;
  FadingWeights saved_fading_;
  std::vector<uint8_t> is_saved_;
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
  require_weights_fit(patterns, sizeof(float) * width * coding.rows * (options.forgets ? 2 : 1));
  constexpr double kActivationCost = 40;
  const double trial_cost = width * (coding.cost() + kActivationCost);
  return std::make_unique<ModelOf<FeedforwardNetwork, Coding>>(std::move(coding), trial_cost);
}

}  // namespace naming
}  // namespace deltalab
#endif
