#include "backprop/blocks.h"

#include <algorithm>
#include <map>

namespace deltalab::backprop {
namespace {

using Layer = BlockPlan::Layer;
using Update = BlockPlan::Update;

constexpr size_t kMostStoredWeights = 40'000'000;

class Planner {
 public:
  Planner(const Graph& graph, const Learning& learning, const SourcePosition& where)
      : graph_(graph), starts_(graph.connection_starts()), where_(where) {
    plan_ = {.learning = learning,
             .inputs = graph.inputs,
             .outputs = static_cast<uint32_t>(graph.outputs.size()),
             .nodes = graph.nodes()};
  }

  BlockPlan plan() && {
    cut_into_layers();
    plan_.weight_of.resize(graph_.connections.size());
    for (Layer& layer : plan_.layers) lay_out_rows(layer);
    trace_error();
    for (Layer& layer : plan_.layers) choose_update(layer);
    list_constraints();
    return std::move(plan_);
  }

 private:
  std::span<const Connection> links_into(uint32_t first, uint32_t nodes) const {
    return std::span(graph_.connections)
        .subspan(starts_[first], starts_[first + nodes] - starts_[first]);
  }
  size_t index_of(const Connection& link) const { return &link - graph_.connections.data(); }

  uint32_t place_of(uint32_t slot) const {
    if (!graph_.is_node(slot)) return slot;
    const Layer& layer = plan_.layers[layer_of_[graph_.node_at(slot)]];
    return layer.value + graph_.node_at(slot) - layer.first_node;
  }
  uint32_t value_read_by(const Connection& link) const {
    return place_of(link.from) + (graph_.is_lagged(link) ? plan_.values : 0);
  }

  bool can_join(const Layer& layer, uint32_t node, int32_t column) const {
    const auto links = links_into(node, 1);
    return layer.type == graph_.types[node] && layer.is_output() == (column != kNotOutput) &&
           std::none_of(links.begin(), links.end(), [&](const Connection& link) {
             return graph_.passes_error(link) && link.from >= graph_.slot_of(layer.first_node);
           });
  }

  void cut_into_layers() {
    const std::vector<int32_t> columns = graph_.output_columns();
    for (uint32_t node = 0; node < graph_.nodes(); ++node) {
      if (plan_.layers.empty() || !can_join(plan_.layers.back(), node, columns[node]))
        plan_.layers.push_back(
            {.first_node = node, .type = graph_.types[node], .first_output = columns[node]});
      ++plan_.layers.back().nodes;
      layer_of_.push_back(plan_.layers.size() - 1);
    }
    plan_.values = padded(1 + graph_.inputs);
    for (Layer& layer : plan_.layers) {
      layer.value = plan_.values;
      plan_.values += layer.width();
    }
  }

  bool blames_its_source(const Connection& link) const {
    return graph_.passes_error(link) &&
           !plan_.layers[layer_of_[graph_.node_at(link.from)]].is_output();
  }

  void lay_out_rows(Layer& layer) {
    const auto links = links_into(layer.first_node, layer.nodes);
    std::map<uint32_t, BlockPlan::Row> rows;
    for (const Connection& link : links) {
      const uint32_t value = value_read_by(link);
      const uint32_t group = (link.to - layer.first_node) / kLanes * kLanes;
      const uint32_t blamed = blames_its_source(link) ? place_of(link.from) : 0;
      rows.try_emplace(value, BlockPlan::Row{value, blamed, group}).first->second.end =
          group + kLanes;
      plan_.has_lagged_links |= graph_.is_lagged(link);
    }
    for (auto& [value, row] : rows) {
      row.weights = plan_.weights;
      plan_.weights += row.end - row.begin;
      if (plan_.weights > kMostStoredWeights)
        reject(where_,
               "this wiring needs room for more than {} weights. It needs least when the nodes of "
               "a layer have consecutive numbers and do not feed each other",
               kMostStoredWeights);
      layer.rows.push_back(row);
    }
    for (const Connection& link : links) {
      const BlockPlan::Row& row = rows.at(value_read_by(link));
      plan_.weight_of[index_of(link)] = row.weights + link.to - layer.first_node - row.begin;
    }
  }

  void trace_error() {
    for (size_t index = plan_.layers.size(); index-- > 0;) {
      Layer& layer = plan_.layers[index];
      layer.receives_error |= layer.is_output();
      if (!layer.receives_error) continue;
      for (const Connection& link : links_into(layer.first_node, layer.nodes))
        if (blames_its_source(link))
          plan_.layers[layer_of_[graph_.node_at(link.from)]].receives_error = true;
    }
  }

  void choose_update(Layer& layer) {
    const auto links = links_into(layer.first_node, layer.nodes);
    const auto is_fixed = [](const Connection& link) { return link.fixed; };
    const auto is_free = [](const Connection& link) {
      return !link.fixed && !link.limited && link.group == 0;
    };
    if (!layer.receives_error || std::all_of(links.begin(), links.end(), is_fixed)) return;
    if (plan_.learning.update_every == 1 && links.size() == layer.rows.size() * layer.nodes &&
        std::all_of(links.begin(), links.end(), is_free)) {
      layer.update = Update::kFused;
      return;
    }
    layer.update = Update::kMasked;
    plan_.learns.resize(plan_.weights);
    for (const Connection& link : links)
      plan_.learns[plan_.weight_of[index_of(link)]] = link.fixed ? 0 : 1;
  }

  void list_constraints() {
    plan_.groups = graph_.groups();
    for (std::vector<uint32_t>& group : plan_.groups)
      for (uint32_t& member : group) member = plan_.weight_of[member];
    for (const Connection& link : graph_.connections)
      if (link.limited)
        plan_.limits.push_back({plan_.weight_of[index_of(link)], link.least, link.most});
  }

  const Graph& graph_;
  std::vector<uint32_t> starts_;
  const SourcePosition& where_;
  std::vector<uint32_t> layer_of_;  // each node
  BlockPlan plan_;
};

class BlockCohort : public Cohort {
 public:
  explicit BlockCohort(const BlockPlan& plan) : plan_(plan) {
    state_.weights.resize(plan.weights);
    state_.steps.resize(plan.weights);
    state_.gradients.resize(plan.learns.size());
    for (AlignedFloats* buffer :
         {&state_.values.front(), &state_.values.back(), &state_.earlier, &state_.forced})
      buffer->resize(2 * plan.values);
    for (AlignedFloats* buffer : {&state_.nets, &state_.blame, &state_.deltas})
      buffer->resize(plan.values);
    state_.targets.resize(plan.values, kDontCare);
  }

  void set_weights(size_t /*member*/, std::span<const float> weights) override {
    for (size_t c = 0; c < weights.size(); ++c) state_.weights[plan_.weight_of[c]] = weights[c];
  }

  std::vector<float> weights(size_t /*member*/) const override {
    std::vector<float> listed(plan_.weight_of.size());
    for (size_t c = 0; c < listed.size(); ++c) listed[c] = state_.weights[plan_.weight_of[c]];
    return listed;
  }

  void run(const Sweeps& sweeps) override { run_blocks(plan_, state_, sweeps); }
  std::unique_ptr<Cohort> copy() const override { return std::make_unique<BlockCohort>(*this); }

 private:
  const BlockPlan& plan_;
  BlockState state_;
};

class BlockEngine : public Engine {
 public:
  explicit BlockEngine(BlockPlan plan) : plan_(std::move(plan)) {}

  size_t cohort_size() const override { return 1; }
  size_t sweeps_at_once() const override {
    return sweeps_costing((plan_.weights + plan_.values) / kLanes);
  }
  std::unique_ptr<Cohort> make_cohort() const override {
    return std::make_unique<BlockCohort>(plan_);
  }

 private:
  BlockPlan plan_;
};

}  // namespace

std::unique_ptr<Engine> compile_blocks(const Graph& graph, const Learning& learning,
                                       const SourcePosition& where) {
  return std::make_unique<BlockEngine>(Planner(graph, learning, where).plan());
}

}  // namespace deltalab::backprop
