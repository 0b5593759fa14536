#include <algorithm>

#include "backprop/lanes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backprop/lane_kernel.cpp"
#include <hwy/foreach_target.h>

#include "backprop/nodes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::backprop::HWY_NAMESPACE {
namespace {

// An array of groups: (index, part) is one vector of one of them.
struct Groups {
  float* data;

  HWY_INLINE float* at(size_t index) const { return data + index * kLanes; }
  HWY_INLINE Floats operator()(size_t index, size_t part) const {
    return load(at(index) + part * kWidth);
  }
  HWY_INLINE void set(size_t index, size_t part, Floats value) const {
    store(value, at(index) + part * kWidth);
  }
};

// Vector stores may alias anything, so what the inner loops need is copied here, by value.
class LaneRun {
 public:
  LaneRun(const LanePlan& plan, LaneState& state, bool learn)
      : plan_(plan),
        graph_(plan.graph),
        learning_(plan.learning),
        links_(plan.links.data()),
        weights_{state.weights.data()},
        steps_{state.steps.data()},
        gradients_{state.gradients.data()},
        values_{state.values[learn].data()},
        heard_{learn && plan.learning.teacher_forcing ? state.forced.data() : values_.data},
        targets_{state.targets.data()},
        blame_{state.blame.data()},
        sensitivities_{state.sensitivities.data()} {
    std::fill_n(values_.at(0), kLanes, 1.0F);
  }

  HWY_INLINE float* node_values() const { return values_.at(graph_.slot_of(0)); }

  HWY_INLINE void present(const Patterns& patterns, const uint32_t* order) const {
    gather(patterns.inputs.data(), graph_.inputs, order, Groups{values_.at(1)});
    gather(patterns.targets.data(), graph_.outputs.size(), order, targets_);
    if (plan_.has_lagged_links)
      std::copy_n(node_values(), graph_.nodes() * kLanes, values_.at(plan_.previous(0)));
    if (heard_.data == values_.data) return;
    std::copy_n(values_.data, plan_.previous(graph_.nodes()) * kLanes, heard_.data);
    for (const uint32_t node : graph_.outputs) force(node, plan_.previous(node));
  }

  HWY_INLINE void forward(float* errors) const {
    Group error = zero_group();
    for (uint32_t node = 0, nodes = graph_.nodes(); node < nodes; ++node) {
      Group net = zero_group();
      for (size_t c = plan_.starts[node], end = plan_.starts[node + 1]; c < end; ++c)
        for (size_t part = 0; part < kParts; ++part)
          net[part] = mul_add(weights_(c, part), heard_(links_[c].value, part), net[part]);
      const size_t slot = graph_.slot_of(node);
      const NodeType type = graph_.types[node];
      const int32_t column = plan_.output_columns[node];
      // The usual type goes without a branch between its vectors, so that they overlap.
      Group activations;
      if (type == NodeType::kLogistic)
        for (size_t part = 0; part < kParts; ++part)
          activations[part] = activation_of(NodeType::kLogistic, net[part]);
      else
        for (size_t part = 0; part < kParts; ++part)
          activations[part] = activation_of(type, net[part]);
      for (size_t part = 0; part < kParts; ++part) {
        const Floats a = activations[part];
        values_.set(slot, part, a);
        error[part] = flag_overflow(net[part], error[part]);
        if (column != kNotOutput)
          error[part] = add_error(learning_, targets_(column, part), a, error[part]);
      }
      if (heard_.data != values_.data) force(node, slot);
    }
    for (size_t part = 0; part < kParts; ++part)
      hn::StoreU(error[part], kFloats, errors + part * kWidth);
  }

  // A weight has passed its error back by the time it is changed, so one pass does both.
  template <bool kAccumulates>
  HWY_INLINE void backpropagate() const {
    const Floats momentum = splat(learning_.momentum);
    for (uint32_t node = graph_.nodes(); node-- > 0;) {
      const Group delta = take_delta(node);
      Group scaled;
      for (size_t part = 0; part < kParts; ++part)
        scaled[part] = hn::Mul(delta[part], splat(learning_.rate));
      for (size_t c = plan_.starts[node], end = plan_.starts[node + 1]; c < end; ++c) {
        const LanePlan::Link link = links_[c];
        if (link.blamed != 0)
          for (size_t part = 0; part < kParts; ++part)
            blame_.set(link.blamed, part,
                       mul_add(weights_(c, part), delta[part], blame_(link.blamed, part)));
        if (link.fixed) continue;
        for (size_t part = 0; part < kParts; ++part) {
          const Floats source = values_(link.value, part);
          if constexpr (kAccumulates)
            gradients_.set(c, part, mul_add(delta[part], source, gradients_(c, part)));
          else
            take_step(c, part, scaled[part], source, momentum);
        }
      }
    }
  }

  // RTRL, in place and with this sweep's values, as tlearn has it.
  HWY_INLINE void carry_sensitivities_forward() const {
    for (size_t c = 0; c < plan_.links.size(); ++c) {
      if (links_[c].fixed) continue;
      const Groups p{sensitivities_.at(c * graph_.nodes())};
      for (uint32_t node = 0; node < graph_.nodes(); ++node) {
        const Group sum = sensitivity_of_net(graph_.connections[c], node, p);
        const int32_t column = plan_.output_columns[node];
        for (size_t part = 0; part < kParts; ++part) {
          const Floats a = values_(graph_.slot_of(node), part);
          const Floats slope = slope_of(graph_.types[node], column != kNotOutput, a);
          p.set(node, part, hn::Mul(slope, sum[part]));
          if (column == kNotOutput) continue;
          const Floats miss = miss_of(targets_(column, part), a);
          gradients_.set(c, part, mul_add(miss, p(node, part), gradients_(c, part)));
        }
      }
    }
  }

  HWY_INLINE void apply_gradients() const {
    for (size_t c = 0; c < plan_.links.size(); ++c) {
      for (size_t part = 0; part < kParts; ++part) {
        take_step(c, part, splat(learning_.rate), gradients_(c, part), splat(learning_.momentum));
        gradients_.set(c, part, splat(0));
      }
    }
  }

  HWY_INLINE void constrain() const {
    for (const std::vector<uint32_t>& group : plan_.groups) {
      for (size_t part = 0; part < kParts; ++part) {
        Floats sum = splat(0);
        for (const uint32_t c : group) sum = hn::Add(sum, weights_(c, part));
        const Floats mean = hn::Div(sum, splat(group.size()));
        for (const uint32_t c : group) weights_.set(c, part, mean);
      }
    }
    for (const uint32_t c : plan_.limited) {
      const Floats least = splat(graph_.connections[c].least);
      const Floats most = splat(graph_.connections[c].most);
      for (size_t part = 0; part < kParts; ++part)
        weights_.set(c, part, hn::Min(hn::Max(weights_(c, part), least), most));
    }
  }

 private:
  // Gives each lane its own row of `rows`.
  HWY_INLINE static void gather(const float* rows, size_t width, const uint32_t* order,
                                Groups columns) {
    uint32_t differences = 0;
    for (size_t lane = 0; lane < kLanes; ++lane) differences |= order[lane] ^ order[0];
    if (differences == 0) {
      for (size_t column = 0; column < width; ++column)
        for (size_t part = 0; part < kParts; ++part)
          columns.set(column, part, splat(rows[order[0] * width + column]));
      return;
    }
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const float* row = rows + order[lane] * width;
      for (size_t column = 0; column < width; ++column) columns.at(column)[lane] = row[column];
    }
  }

  // What other nodes hear of the value at `index`, which is `node`'s.
  HWY_INLINE void force(uint32_t node, size_t index) const {
    const int32_t column = plan_.output_columns[node];
    for (size_t part = 0; part < kParts; ++part) {
      const Floats a = values_(index, part);
      heard_.set(index, part, column == kNotOutput ? a : target_or(targets_(column, part), a));
    }
  }

  // Also clears the node's blame for the next sweep.
  HWY_INLINE Group take_delta(uint32_t node) const {
    const size_t slot = graph_.slot_of(node);
    const NodeType type = graph_.types[node];
    const int32_t column = plan_.output_columns[node];
    Group delta;
    for (size_t part = 0; part < kParts; ++part) {
      const Floats a = values_(slot, part);
      delta[part] = column == kNotOutput ? hn::Mul(slope_of(type, false, a), blame_(slot, part))
                                         : output_delta(learning_, type, targets_(column, part), a);
      blame_.set(slot, part, splat(0));
    }
    return delta;
  }

  // The new step is a * b plus momentum times the last.
  HWY_INLINE void take_step(size_t c, size_t part, Floats a, Floats b, Floats momentum) const {
    const Floats step = mul_add(a, b, hn::Mul(momentum, steps_(c, part)));
    steps_.set(c, part, step);
    weights_.set(c, part, hn::Add(weights_(c, part), step));
  }

  HWY_INLINE Group sensitivity_of_net(const Connection& varied, uint32_t node, Groups p) const {
    Group sum = zero_group();
    if (node == varied.to)
      for (size_t part = 0; part < kParts; ++part) sum[part] = values_(varied.from, part);
    for (size_t c = plan_.starts[node]; c < plan_.starts[node + 1]; ++c) {
      const uint32_t from = graph_.connections[c].from;
      if (!graph_.is_node(from)) continue;
      for (size_t part = 0; part < kParts; ++part)
        sum[part] = mul_add(weights_(c, part), p(graph_.node_at(from), part), sum[part]);
    }
    return sum;
  }

  const LanePlan& plan_;
  const Graph& graph_;
  Learning learning_;
  const LanePlan::Link* links_;
  Groups weights_, steps_, gradients_, values_, heard_, targets_, blame_, sensitivities_;
};

void run_lane_sweeps(const LanePlan& plan, LaneState& state, const Sweeps& sweeps) {
  const LaneRun run(plan, state, sweeps.learn);
  const size_t node_floats = plan.graph.nodes() * kLanes;
  for (size_t sweep = 0; sweep < sweeps.count; ++sweep) {
    if (sweeps.resets != nullptr && sweeps.resets[sweep]) {
      std::fill_n(run.node_values(), node_floats, 0.0F);
      if (sweeps.learn) std::fill(state.sensitivities.begin(), state.sensitivities.end(), 0.0F);
    }
    run.present(*sweeps.patterns, sweeps.order + sweep * kLanes);
    run.forward(sweeps.errors + sweep * kLanes);
    if (sweeps.activations != nullptr)
      std::copy_n(run.node_values(), node_floats, sweeps.activations + sweep * node_floats);
    if (!sweeps.learn) continue;

    if (plan.accumulates()) {
      if (plan.learning.rtrl)
        run.carry_sensitivities_forward();
      else
        run.backpropagate<true>();
      if (++state.sweeps_since_update < plan.learning.update_every) continue;
      state.sweeps_since_update = 0;
      run.apply_gradients();
    } else {
      run.backpropagate<false>();
    }
    run.constrain();
  }
}

}  // namespace
}  // namespace deltalab::backprop::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab::backprop {

HWY_EXPORT(run_lane_sweeps);

void run_lanes(const LanePlan& plan, LaneState& state, const Sweeps& sweeps) {
  const FlushToZero flush;
  HWY_DYNAMIC_DISPATCH(run_lane_sweeps)(plan, state, sweeps);
}

}  // namespace deltalab::backprop
#endif
