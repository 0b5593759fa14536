#include "families/tlearn/obstacles.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace deltalab::tlearn {
namespace {

using backprop::Connection;
using backprop::Graph;
using backprop::NodeType;

// For each slot, whether it is one of `starts` or is reached from them over the connections that
// `passes`: along them if `forward`, else against them.
template <class Passes>
std::vector<bool> reached_from(const Graph& graph, std::vector<uint32_t> starts, bool forward,
                               const Passes& passes) {
  std::vector<std::vector<uint32_t>> neighbours(graph.slots());
  for (const Connection& link : graph.connections) {
    const uint32_t to = graph.slot_of(link.to);
    if (passes(link)) neighbours[forward ? link.from : to].push_back(forward ? to : link.from);
  }
  std::vector<bool> reached(graph.slots());
  for (const uint32_t slot : starts) reached[slot] = true;
  for (size_t next = 0; next < starts.size(); ++next) {
    for (const uint32_t slot : neighbours[starts[next]]) {
      if (!reached[slot]) starts.push_back(slot);
      reached[slot] = true;
    }
  }
  return reached;
}

// "node 3", "nodes 1-2,5"
std::string nodes_named(const std::vector<uint32_t>& numbers, std::string_view noun = "node",
                        std::string_view prefix = "") {
  return fmt::format("{}{} {}", noun, numbers.size() == 1 ? "" : "s", number_list(numbers, prefix));
}

// The nodes, counted from 1, that lack a way to learn.
struct CutOff {
  std::vector<uint32_t> deaf_outputs;   // no input reaches them
  std::vector<uint32_t> unused_inputs;  // they reach no output
  std::vector<uint32_t> dead_ends;      // they reach no output
  std::vector<uint32_t> unfed;          // they reach an output, and nothing reaches them
  std::vector<uint32_t> out_of_order;   // they reach an output, but only a sweep later
};

CutOff find_cut_off(const Graph& graph, bool error_crosses_time) {
  std::vector<uint32_t> inputs;
  std::vector<uint32_t> outputs;
  for (uint32_t slot = 1; slot <= graph.inputs; ++slot) inputs.push_back(slot);
  outputs.reserve(graph.outputs.size());
  for (const uint32_t node : graph.outputs) outputs.push_back(graph.slot_of(node));
  const auto any = [](const Connection& /*link*/) { return true; };
  const std::vector<bool> hears = reached_from(graph, inputs, true, any);
  const std::vector<bool> is_heard = reached_from(graph, outputs, false, any);
  const std::vector<bool> gets_error = reached_from(graph, outputs, false, [&](const auto& link) {
    return error_crosses_time || graph.passes_error(link);
  });
  std::vector<bool> has_free_weights(graph.nodes());
  std::vector<bool> is_fed(graph.nodes());
  for (const Connection& link : graph.connections) {
    is_fed[link.to] = true;
    if (!link.fixed && link.group == 0) has_free_weights[link.to] = true;
  }

  CutOff cut_off;
  for (const uint32_t slot : outputs)
    if (!hears[slot] && graph.inputs > 0) cut_off.deaf_outputs.push_back(graph.node_at(slot) + 1);
  for (const uint32_t slot : inputs)
    if (!is_heard[slot]) cut_off.unused_inputs.push_back(slot);
  for (uint32_t node = 0; node < graph.nodes(); ++node) {
    const uint32_t slot = graph.slot_of(node);
    if (!is_heard[slot])
      cut_off.dead_ends.push_back(node + 1);
    else if (!is_fed[node])
      cut_off.unfed.push_back(node + 1);
    else if (has_free_weights[node] && !gets_error[slot])
      cut_off.out_of_order.push_back(node + 1);
  }
  return cut_off;
}

// What a node of this type gives, if `target` is beyond that; else nothing.
std::string_view limit_crossed(NodeType type, float target) {
  if (type == NodeType::kLogistic && (target < 0 || target > 1))
    return "a logistic node stays between 0 and 1";
  if (type == NodeType::kBipolar && std::abs(target) > 1)
    return "a bipolar node stays between -1 and 1";
  if (type == NodeType::kBinary && std::abs(target) != 1) return "a binary node is -1 or 1";
  return "";
}

std::string unreachable_targets(const Graph& graph, const backprop::Patterns& patterns) {
  const size_t width = graph.outputs.size();
  std::string first;
  int64_t count = 0;
  for (size_t index = 0; index < patterns.targets.size(); ++index) {
    const float target = patterns.targets[index];
    const uint32_t node = graph.outputs[index % width];
    const std::string_view limit = limit_crossed(graph.types[node], target);
    if (!std::isnan(target) && !limit.empty() && count++ == 0)
      first = fmt::format("pattern {} asks node {} for {}, but {}", index / width + 1, node + 1,
                          target, limit);
  }
  if (count == 0) return "";
  return fmt::format(
      "{} can never be reached: {}. Change the targets, or make the node bipolar or linear under "
      "SPECIAL:",
      counted(count, "target"), first);
}

// Whether each column of `rows` has one value throughout, don't-cares apart.
bool are_all_alike(const std::vector<float>& rows, size_t width) {
  std::vector<float> seen(width, backprop::kDontCare);
  for (size_t index = 0; index < rows.size(); ++index) {
    float& earlier = seen[index % width];
    if (std::isnan(earlier))
      earlier = rows[index];
    else if (!std::isnan(rows[index]) && rows[index] != earlier)
      return false;
  }
  return true;
}

template <class Test>
bool any_connection(const Graph& graph, const Test& test) {
  return std::any_of(graph.connections.begin(), graph.connections.end(), test);
}

}  // namespace

std::vector<std::string> wiring_obstacles(const Simulator& simulator) {
  const Graph& graph = simulator.graph();
  const CutOff cut_off =
      find_cut_off(graph, simulator.regime().learning.rtrl || simulator.regime().copies > 1);
  std::vector<std::string> warnings;
  const auto warn = [&](const std::string& message) {
    warnings.push_back(located(simulator.configuration().origin, message));
  };
  if (!any_connection(graph, [](const Connection& link) { return !link.fixed; }))
    warn("every weight is fixed, so nothing can be learnt");
  if (!cut_off.deaf_outputs.empty()) {
    warn(
        fmt::format("no connections lead from an input to output {}, which therefore cannot "
                    "learn to tell the patterns apart",
                    nodes_named(cut_off.deaf_outputs)));
    return warnings;  // the rest would only follow from this
  }
  if (!cut_off.unused_inputs.empty())
    warn(fmt::format("no connections lead from {} to an output",
                     nodes_named(cut_off.unused_inputs, "input", "i")));
  if (!cut_off.dead_ends.empty())
    warn(fmt::format("no connections lead from {} to an output, so nothing is learnt there",
                     nodes_named(cut_off.dead_ends)));
  if (!cut_off.unfed.empty())
    warn(fmt::format("no connections lead to {}, so nothing ever changes there",
                     nodes_named(cut_off.unfed)));
  if (!cut_off.out_of_order.empty())
    warn(
        fmt::format("no error reaches {}, so nothing is learnt there: error flows back only "
                    "from a node to lower-numbered ones. Number hidden nodes below the outputs",
                    nodes_named(cut_off.out_of_order)));
  return warnings;
}

std::vector<std::string> pattern_obstacles(const Graph& graph, const backprop::Patterns& patterns) {
  const std::vector<float>& targets = patterns.targets;
  if (std::all_of(targets.begin(), targets.end(), [](float target) { return std::isnan(target); }))
    return {"every target is '*', which means \"don't care\", so nothing can be learnt"};
  std::vector<std::string> warnings;
  if (std::string warning = unreachable_targets(graph, patterns); !warning.empty())
    warnings.push_back(std::move(warning));
  if (patterns.count == 1) return warnings;
  if (are_all_alike(targets, graph.outputs.size()))
    warnings.emplace_back(
        "every pattern has the same targets, so the network can be right without learning "
        "anything about its inputs");
  else if (!graph.has_memory() && are_all_alike(patterns.inputs, graph.inputs))
    warnings.emplace_back(
        "every pattern has the same inputs, so the network cannot learn their different targets");
  return warnings;
}

bool ends_before_update(const Regime& regime, int64_t sweeps) {
  return sweeps > 0 && sweeps < regime.learning.update_every;
}

std::vector<IdleRule> idle_for_network(const Simulator& simulator, const OptionNames& names) {
  const Graph& graph = simulator.graph();
  const std::vector<int32_t> columns = graph.output_columns();
  const auto is_output = [&](uint32_t node) { return columns[node] != backprop::kNotOutput; };
  const auto leaves_output = [&](const Connection& link) {
    return graph.is_node(link.from) && is_output(graph.node_at(link.from));
  };
  const auto is_output_bias = [&](const Connection& link) {
    return link.from == 0 && is_output(link.to);
  };
  const bool has_no_slopes =
      std::all_of(graph.outputs.begin(), graph.outputs.end(), [&](auto node) {
        return graph.types[node] == NodeType::kLinear || graph.types[node] == NodeType::kBinary;
      });
  return {
      {!any_connection(graph, leaves_output), names.teacher_forcing, "no output node feeds a node"},
      {!graph.has_memory(), names.resets,
       "no connection carries anything from one pattern to the next"},
      {has_no_slopes, names.cross_entropy, "linear and binary outputs learn alike by either rule"},
      {!any_connection(graph, is_output_bias), names.bias_offset, "no output node has a bias"}};
}

}  // namespace deltalab::tlearn
