#include <algorithm>

#include "backprop/blocks.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backprop/block_kernel.cpp"
#include <hwy/foreach_target.h>

#include "backprop/nodes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::backprop::HWY_NAMESPACE {
namespace {

using Layer = BlockPlan::Layer;
using Row = BlockPlan::Row;
using Update = BlockPlan::Update;

// Rows that the fused pass takes together, so that they share the loads of nets and deltas.
constexpr size_t kRowsAtOnce = 4;

// What the fused pass over one layer works on.
struct FusedPass {
  float* weights;
  float* steps;
  const float* heard;    // this sweep's values
  const float* earlier;  // the last sweep's
  const float* deltas;   // the last sweep's, of this layer
  float* nets;           // of this layer
  size_t width;          // of a row
  size_t nodes;
  float momentum;

  // Gives these consecutive rows the last sweep's update, and adds them to the net inputs.
  template <size_t kRows>
  HWY_INLINE void take(const Row* rows) const {
    std::array<Floats, kRows> now;
    std::array<Floats, kRows> before;
    for (size_t row = 0; row < kRows; ++row) {
      now[row] = splat(heard[rows[row].value]);
      before[row] = splat(earlier[rows[row].value]);
    }
    const size_t first = rows[0].weights;
    for (size_t column = 0; column < nodes; column += kWidth) {
      const Floats delta = load(deltas + column);
      Floats net = load(nets + column);
      for (size_t row = 0; row < kRows; ++row) {
        const size_t at = first + row * width + column;
        const Floats step = mul_add(delta, before[row], hn::Mul(splat(momentum), load(steps + at)));
        const Floats weight = hn::Add(load(weights + at), step);
        store(step, steps + at);
        store(weight, weights + at);
        net = mul_add(weight, now[row], net);
      }
      store(net, nets + column);
    }
  }
};

// to += factor * from, for `count` floats.
HWY_INLINE void add_scaled(float* to, float factor, const float* from, size_t count) {
  for (size_t at = 0; at < count; at += kWidth)
    store(mul_add(load(from + at), splat(factor), load(to + at)), to + at);
}

HWY_INLINE float dot(const float* a, const float* b, size_t count) {
  Group sum = zero_group();
  for (size_t at = 0; at < count; at += kLanes)
    for (size_t part = 0; part < kParts; ++part)
      sum[part] = mul_add(load(a + at + part * kWidth), load(b + at + part * kWidth), sum[part]);
  return sum_of(sum);
}

class BlockRun {
 public:
  BlockRun(const BlockPlan& plan, BlockState& state, bool learn)
      : plan_(plan),
        state_(state),
        values_(state.values[learn].data()),
        heard_(learn && plan.learning.teacher_forcing ? state.forced.data() : values_) {}

  void reset() { std::fill_n(values_, plan_.values, 0.0F); }

  void present(const Patterns& patterns, size_t pattern) {
    if (plan_.has_lagged_links) std::copy_n(values_, plan_.values, values_ + plan_.values);
    values_[0] = 1;
    std::copy_n(patterns.inputs.data() + pattern * plan_.inputs, plan_.inputs, values_ + 1);
    const float* targets = patterns.targets.data() + pattern * plan_.outputs;
    for (const Layer& layer : plan_.layers)
      if (layer.is_output())
        std::copy_n(targets + layer.first_output, layer.nodes, &state_.targets[layer.value]);
    force(0, 0, padded(1 + plan_.inputs));
    force(plan_.values, 0, plan_.values);
  }

  // Returns the sweep's error.
  float forward() {
    Group error = zero_group();
    for (const Layer& layer : plan_.layers) {
      sum_net_inputs(layer);
      for (size_t group = layer.value; group < layer.value + layer.width(); group += kLanes) {
        for (size_t part = 0; part < kParts; ++part) {
          const size_t at = group + part * kWidth;
          const Floats net = load(&state_.nets[at]);
          const Floats a = activation_of(layer.type, net);
          store(a, values_ + at);
          error[part] = flag_overflow(net, error[part]);
          if (layer.is_output())
            error[part] = add_error(plan_.learning, load(&state_.targets[at]), a, error[part]);
        }
      }
      force(0, layer.value, layer.value + layer.width());
    }
    update_is_due_ = false;
    return sum_of(error);
  }

  void record(float* activations) const {
    for (const Layer& layer : plan_.layers)
      std::copy_n(values_ + layer.value, layer.nodes, activations + layer.first_node);
  }

  void learn() {
    for (size_t index = plan_.layers.size(); index-- > 0;)
      if (plan_.layers[index].receives_error) backpropagate(plan_.layers[index]);
    std::copy_n(values_, plan_.values * (plan_.has_lagged_links ? 2 : 1), state_.earlier.data());
    update_is_due_ = true;
    if (++state_.sweeps_since_update < plan_.learning.update_every) return;
    state_.sweeps_since_update = 0;
    for (const Layer& layer : plan_.layers)
      if (layer.update == Update::kMasked) apply_gradients(layer);
    constrain();
  }

  // Makes the update that has no forward pass left to join.
  void finish() {
    for (const Layer& layer : plan_.layers)
      if (update_is_due_ && layer.update == Update::kFused) sum_net_inputs(layer);
  }

 private:
  // Sets what nodes hear of the values from `begin` to `end`, in the sweep kept at `offset`.
  void force(size_t offset, size_t begin, size_t end) {
    if (heard_ == values_) return;
    for (size_t at = begin; at < end; at += kWidth)
      store(target_or(load(&state_.targets[at]), load(values_ + offset + at)),
            heard_ + offset + at);
  }

  void sum_net_inputs(const Layer& layer) {
    float* nets = &state_.nets[layer.value];
    std::fill_n(nets, layer.width(), 0.0F);
    if (!update_is_due_ || layer.update != Update::kFused) {
      for (const Row& row : layer.rows)
        add_scaled(nets + row.begin, heard_[row.value], &state_.weights[row.weights],
                   row.end - row.begin);
      return;
    }
    const FusedPass pass{.weights = state_.weights.data(),
                         .steps = state_.steps.data(),
                         .heard = heard_,
                         .earlier = state_.earlier.data(),
                         .deltas = &state_.deltas[layer.value],
                         .nets = nets,
                         .width = layer.width(),
                         .nodes = layer.nodes,
                         .momentum = plan_.learning.momentum};
    const Row* row = layer.rows.data();
    size_t left = layer.rows.size();
    for (; left >= kRowsAtOnce; left -= kRowsAtOnce, row += kRowsAtOnce)
      pass.take<kRowsAtOnce>(row);
    for (; left > 0; --left, ++row) pass.take<1>(row);
  }

  // The deltas carry the learning rate from the outputs down, so that no later step needs it.
  void backpropagate(const Layer& layer) {
    float* blame = state_.blame.data();
    float* deltas = &state_.deltas[layer.value];
    for (size_t column = 0; column < layer.width(); column += kWidth) {
      const size_t at = layer.value + column;
      const Floats a = load(values_ + at);
      store(layer.is_output()
                ? hn::Mul(output_delta(plan_.learning, layer.type, load(&state_.targets[at]), a),
                          splat(plan_.learning.rate))
                : hn::Mul(slope_of(layer.type, false, a), load(blame + at)),
            deltas + column);
      store(splat(0), blame + at);
    }
    pass_blame_back(layer, deltas);
    if (layer.update != Update::kMasked) return;
    for (const Row& row : layer.rows)
      add_scaled(&state_.gradients[row.weights], values_[row.value], deltas + row.begin,
                 row.end - row.begin);
  }

  void pass_blame_back(const Layer& layer, const float* deltas) {
    const float* weights = state_.weights.data();
    float* blame = state_.blame.data();
    const size_t width = layer.width();
    const Row* const end = layer.rows.data() + layer.rows.size();
    for (const Row* row = layer.rows.data(); row < end;) {
      // The rows of a fused layer are whole, and lie one after another.
      if (row->blamed != 0 && layer.update == Update::kFused && end - row >= 4) {
        std::array<float, 4> products;
        dot_four_rows(weights + row->weights, width, deltas, width, products.data());
        for (const float product : products) {
          if (row->blamed != 0) blame[row->blamed] += product;
          ++row;
        }
        continue;
      }
      if (row->blamed != 0)
        blame[row->blamed] +=
            dot(weights + row->weights, deltas + row->begin, row->end - row->begin);
      ++row;
    }
  }

  void apply_gradients(const Layer& layer) {
    float* weights = state_.weights.data();
    float* steps = state_.steps.data();
    float* gradients = state_.gradients.data();
    const float* learns = plan_.learns.data();
    const Floats momentum = splat(plan_.learning.momentum);
    const Row& last = layer.rows.back();
    const size_t end = last.weights + last.end - last.begin;
    for (size_t at = layer.rows.front().weights; at < end; at += kWidth) {
      const Floats step =
          mul_add(load(gradients + at), load(learns + at), hn::Mul(momentum, load(steps + at)));
      store(step, steps + at);
      store(hn::Add(load(weights + at), step), weights + at);
      store(splat(0), gradients + at);
    }
  }

  void constrain() {
    AlignedFloats& weights = state_.weights;
    for (const std::vector<uint32_t>& group : plan_.groups) {
      double sum = 0;
      for (const uint32_t member : group) sum += weights[member];
      const auto mean = static_cast<float>(sum / group.size());
      for (const uint32_t member : group) weights[member] = mean;
    }
    for (const auto& [weight, least, most] : plan_.limits)
      weights[weight] = std::clamp(weights[weight], least, most);
  }

  const BlockPlan& plan_;
  BlockState& state_;
  float* values_;
  float* heard_;
  bool update_is_due_ = false;  // in the kFused layers
};

void run_block_sweeps(const BlockPlan& plan, BlockState& state, const Sweeps& sweeps) {
  BlockRun run(plan, state, sweeps.learn);
  for (size_t sweep = 0; sweep < sweeps.count; ++sweep) {
    if (sweeps.resets != nullptr && sweeps.resets[sweep]) run.reset();
    run.present(*sweeps.patterns, sweeps.order[sweep]);
    sweeps.errors[sweep] = run.forward();
    if (sweeps.activations != nullptr) run.record(sweeps.activations + sweep * plan.nodes);
    if (sweeps.learn) run.learn();
  }
  run.finish();
}

}  // namespace
}  // namespace deltalab::backprop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab::backprop {

HWY_EXPORT(run_block_sweeps);

void run_blocks(const BlockPlan& plan, BlockState& state, const Sweeps& sweeps) {
  const FlushToZero flush;
  HWY_DYNAMIC_DISPATCH(run_block_sweeps)(plan, state, sweeps);
}

}  // namespace deltalab::backprop
#endif
