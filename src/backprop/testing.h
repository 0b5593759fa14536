// The twin that the kernels are tested against: one network, with tlearn's arithmetic as plainly as
// it can be written, in double precision.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "backprop/engine.h"

namespace deltalab::backprop {

inline double activation_of(NodeType type, double net) {
  if (type == NodeType::kLinear) return net;
  if (type == NodeType::kBinary) return net > 0 ? 1 : -1;
  const double s = 1 / (1 + std::exp(-std::clamp<double>(net, -kNetInputLimit, kNetInputLimit)));
  return type == NodeType::kBipolar ? 2 * s - 1 : s;
}

class Twin : public Cohort {
 public:
  Twin(const Graph& graph, const Learning& learning)
      : graph_(graph),
        learning_(learning),
        links_(graph.connections),
        column_(graph.output_columns()),
        start_(graph.connection_starts()),
        weight_(links_.size()),
        step_(links_.size()),
        gradient_(links_.size()),
        carried_(links_.size()),
        sensitivity_(learning.rtrl ? links_.size() : 0, std::vector<double>(graph.nodes())) {
    for (std::vector<double>& values : values_) values.resize(graph.slots());
  }

  void set_weights(size_t /*member*/, std::span<const float> weights) override {
    weight_.assign(weights.begin(), weights.end());
  }
  std::vector<float> weights(size_t /*member*/) const override {
    return {weight_.begin(), weight_.end()};
  }

  std::unique_ptr<Cohort> copy() const override { return std::make_unique<Twin>(*this); }

  void run(const Sweeps& sweeps) override {
    std::vector<double>& value = values_[sweeps.learn];
    for (size_t sweep = 0; sweep < sweeps.count; ++sweep) {
      if (sweeps.resets != nullptr && sweeps.resets[sweep]) reset(value, sweeps.learn);
      const size_t pattern = sweeps.order[sweep];
      value[0] = 1;
      std::copy_n(sweeps.patterns->inputs.data() + pattern * graph_.inputs, graph_.inputs,
                  value.begin() + 1);
      targets_ = sweeps.patterns->targets.data() + pattern * graph_.outputs.size();
      const bool finite = forward(value, sweeps.learn && learning_.teacher_forcing);
      sweeps.errors[sweep] = finite ? error(value) : NAN;
      if (sweeps.activations != nullptr)
        std::copy_n(&value[graph_.slot_of(0)], graph_.nodes(),
                    sweeps.activations + sweep * graph_.nodes());
      if (!sweeps.learn) continue;
      if (learning_.rtrl)
        carry_sensitivities_forward(value);
      else
        backpropagate(value);
      if (++sweeps_learnt_ % learning_.update_every == 0) update();
    }
  }

 private:
  // kDontCare for a node that is no output.
  double target(uint32_t node) const {
    return column_[node] == kNotOutput ? kDontCare : targets_[column_[node]];
  }

  double miss(const std::vector<double>& value, uint32_t node) const {
    return std::isnan(target(node)) ? 0 : target(node) - value[graph_.slot_of(node)];
  }

  double slope(const std::vector<double>& value, uint32_t node) const {
    const double a = value[graph_.slot_of(node)];
    if (graph_.types[node] == NodeType::kLogistic) return a * (1 - a);
    if (graph_.types[node] == NodeType::kBipolar) return (1 + a) * (1 - a) / 2;
    return graph_.types[node] == NodeType::kLinear || column_[node] != kNotOutput ? 1 : 0;
  }

  void reset(std::vector<double>& value, bool learning) {
    std::fill(value.begin(), value.end(), 0);
    if (learning)
      for (std::vector<double>& row : sensitivity_) std::fill(row.begin(), row.end(), 0);
  }

  // Returns whether every net input was finite.
  bool forward(std::vector<double>& value, bool forced) {
    const std::vector<double> before = value;
    bool finite = true;
    for (uint32_t node = 0; node < graph_.nodes(); ++node) {
      double net = 0;
      for (size_t c = start_[node]; c < start_[node + 1]; ++c) {
        const uint32_t from = links_[c].from;
        carried_[c] = links_[c].recurrent ? before[from] : value[from];
        const bool taught =
            forced && graph_.is_node(from) && !std::isnan(target(graph_.node_at(from)));
        net += weight_[c] * (taught ? target(graph_.node_at(from)) : carried_[c]);
      }
      finite = finite && std::isfinite(net);
      value[graph_.slot_of(node)] = activation_of(graph_.types[node], net);
    }
    return finite;
  }

  double error(const std::vector<double>& value) const {
    double sum = 0;
    for (const uint32_t node : graph_.outputs) {
      const double t = target(node);
      const double a = value[graph_.slot_of(node)];
      if (std::isnan(t)) continue;
      sum += learning_.reports_cross_entropy ? t * std::log2(a) + (1 - t) * std::log2(1 - a)
                                             : (t - a) * (t - a);
    }
    return sum;
  }

  void backpropagate(const std::vector<double>& value) {
    std::vector<double> blame(graph_.slots());
    for (uint32_t node = graph_.nodes(); node-- > 0;) {
      double delta = slope(value, node) * blame[graph_.slot_of(node)];
      if (column_[node] != kNotOutput)
        delta = miss(value, node) * (learning_.cross_entropy ? 1 : slope(value, node));
      for (size_t c = start_[node]; c < start_[node + 1]; ++c) {
        if (graph_.passes_error(links_[c])) blame[links_[c].from] += weight_[c] * delta;
        gradient_[c] += delta * carried_[c];
      }
    }
  }

  // Williams and Zipser's recursion, in place and with this sweep's values, as tlearn has it.
  void carry_sensitivities_forward(const std::vector<double>& value) {
    for (size_t c = 0; c < links_.size(); ++c) {
      std::vector<double>& p = sensitivity_[c];
      for (uint32_t node = 0; node < graph_.nodes(); ++node) {
        double sum = node == links_[c].to ? value[links_[c].from] : 0;
        for (size_t in = start_[node]; in < start_[node + 1]; ++in)
          if (graph_.is_node(links_[in].from))
            sum += weight_[in] * p[graph_.node_at(links_[in].from)];
        p[node] = slope(value, node) * sum;
        gradient_[c] += miss(value, node) * p[node];
      }
    }
  }

  void update() {
    for (size_t c = 0; c < links_.size(); ++c) {
      step_[c] = learning_.rate * gradient_[c] + learning_.momentum * step_[c];
      gradient_[c] = 0;
      if (!links_[c].fixed) weight_[c] += step_[c];
    }
    for (const std::vector<uint32_t>& group : graph_.groups()) {
      double sum = 0;
      for (const uint32_t c : group) sum += weight_[c];
      for (const uint32_t c : group) weight_[c] = sum / group.size();
    }
    for (size_t c = 0; c < links_.size(); ++c)
      if (links_[c].limited)
        weight_[c] = std::clamp<double>(weight_[c], links_[c].least, links_[c].most);
  }

  const Graph& graph_;
  Learning learning_;
  const std::vector<Connection>& links_;
  std::vector<int32_t> column_;
  std::vector<uint32_t> start_;
  std::vector<double> weight_, step_, gradient_;
  std::vector<double> carried_;                   // the activation that each connection read
  std::vector<std::vector<double>> sensitivity_;  // [connection][node]
  std::array<std::vector<double>, 2> values_;     // [whether learning][slot]
  const float* targets_ = nullptr;
  int64_t sweeps_learnt_ = 0;
};

class TwinEngine : public Engine {
 public:
  TwinEngine(Graph graph, const Learning& learning)
      : graph_(std::move(graph)), learning_(learning) {}

  size_t cohort_size() const override { return 1; }
  size_t sweeps_at_once() const override { return sweeps_costing(graph_.connections.size()); }
  std::unique_ptr<Cohort> make_cohort() const override {
    return std::make_unique<Twin>(graph_, learning_);
  }

 private:
  Graph graph_;
  Learning learning_;
};

inline std::unique_ptr<Engine> compile_twin(const Graph& graph, const Learning& learning) {
  return std::make_unique<TwinEngine>(graph, learning);
}

}  // namespace deltalab::backprop
