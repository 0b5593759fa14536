#include "families/tlearn/divergence.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace deltalab::tlearn {
namespace {

bool has_learning_linear_nodes(const backprop::Graph& graph) {
  return std::any_of(graph.connections.begin(), graph.connections.end(), [&](const auto& link) {
    return !link.fixed && graph.types[link.to] == backprop::NodeType::kLinear;
  });
}

}  // namespace

std::string divergence_message(const Simulator& simulator, bool by_learning) {
  const backprop::Learning& used = simulator.regime().learning;
  std::string cause = "the weights or inputs are too large, or linear nodes feed themselves";
  if (by_learning && used.momentum >= 1)
    cause =
        fmt::format("with a momentum of {}, steps never die away; use less than 1", used.momentum);
  else if (by_learning)
    cause = fmt::format(
        "the learning rate of {} is too high{}; lower it, or scale the inputs and targets down",
        used.rate,
        has_learning_linear_nodes(simulator.graph()) ? " for linear nodes, which have no bound"
                                                     : "");
  return "the weights or activations became infinite or NaN. The likely cause: " + cause;
}

void summarise_divergence(const Simulator& simulator, const Tally& everyone, double survivors,
                          PointSummary& summary) {
  const Moments diverged = divergences(everyone);
  if (has_learning_linear_nodes(simulator.graph()))
    summary.tables.emplace_back(Table{"divergence"})
        .add_row()
        .integer("networks", survivors + diverged.count)
        .integer("diverged", diverged.count)
        .real("sweeps", diverged.mean());
  report_divergence(everyone, survivors, divergence_message(simulator, diverged.mean() > 1),
                    summary);
}

}  // namespace deltalab::tlearn
