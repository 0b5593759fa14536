#include "backprop/lanes.h"

#include "core/text.h"

namespace deltalab::backprop {
namespace {

// RTRL keeps a number for each connection and node, and a sweep costs connections squared.
constexpr size_t kMostRtrlConnections = 12'000;
constexpr size_t kMostSensitivities = 2'000'000;

LanePlan plan_lanes(const Graph& graph, const Learning& learning) {
  LanePlan plan{.graph = graph,
                .learning = learning,
                .starts = graph.connection_starts(),
                .output_columns = graph.output_columns(),
                .groups = graph.groups()};
  for (const Connection& link : graph.connections) {
    const bool lagged = graph.is_lagged(link);
    plan.has_lagged_links |= lagged;
    if (link.limited) plan.limited.push_back(plan.links.size());
    plan.links.push_back({.value = lagged ? plan.previous(graph.node_at(link.from)) : link.from,
                          .blamed = graph.passes_error(link) ? link.from : 0,
                          .fixed = link.fixed});
  }
  return plan;
}

class LaneCohort : public Cohort {
 public:
  explicit LaneCohort(const LanePlan& plan) : plan_(plan) {
    const Graph& graph = plan.graph;
    const size_t weights = plan.links.size() * kLanes;
    const size_t values = (graph.slots() + graph.nodes()) * kLanes;
    state_.weights.resize(weights);
    state_.steps.resize(weights);
    if (plan.accumulates()) state_.gradients.resize(weights);
    for (AlignedFloats& buffer : state_.values) buffer.resize(values);
    if (plan.learning.teacher_forcing) state_.forced.resize(values);
    state_.targets.resize(graph.outputs.size() * kLanes);
    state_.blame.resize(graph.slots() * kLanes);
    if (plan.learning.rtrl) state_.sensitivities.resize(weights * graph.nodes());
  }

  void set_weights(size_t member, std::span<const float> weights) override {
    for (size_t c = 0; c < weights.size(); ++c) state_.weights[c * kLanes + member] = weights[c];
  }

  std::vector<float> weights(size_t member) const override {
    std::vector<float> own(plan_.links.size());
    for (size_t c = 0; c < own.size(); ++c) own[c] = state_.weights[c * kLanes + member];
    return own;
  }

  void run(const Sweeps& sweeps) override { run_lanes(plan_, state_, sweeps); }
  std::unique_ptr<Cohort> copy() const override { return std::make_unique<LaneCohort>(*this); }

 private:
  const LanePlan& plan_;
  LaneState state_;
};

class LaneEngine : public Engine {
 public:
  explicit LaneEngine(LanePlan plan) : plan_(std::move(plan)) {}

  size_t cohort_size() const override { return kLanes; }
  size_t sweeps_at_once() const override {
    const size_t links = plan_.links.size();
    const size_t pass = links + plan_.graph.slots();
    return sweeps_costing(plan_.learning.rtrl ? (links + 1) * pass : pass);
  }
  std::unique_ptr<Cohort> make_cohort() const override {
    return std::make_unique<LaneCohort>(plan_);
  }

 private:
  LanePlan plan_;
};

}  // namespace

std::unique_ptr<Engine> compile_lanes(const Graph& graph, const Learning& learning,
                                      const SourcePosition& where) {
  const size_t links = graph.connections.size();
  if (learning.rtrl && (links > kMostRtrlConnections || links * graph.nodes() > kMostSensitivities))
    reject(where,
           "RTRL takes at most {}, and connections times nodes may be at most {}; this network has "
           "{} and {}. Use backpropagation through time",
           counted(kMostRtrlConnections, "connection"), kMostSensitivities,
           counted(links, "connection"), counted(graph.nodes(), "node"));
  return std::make_unique<LaneEngine>(plan_lanes(graph, learning));
}

}  // namespace deltalab::backprop
