#include "families/tlearn/simulator.h"

#include <algorithm>
#include <cmath>

#include "backprop/unroll.h"
#include "core/memory.h"
#include "core/text.h"

namespace deltalab::tlearn {
namespace {

using backprop::Connection;
using backprop::NodeType;

constexpr double kBytesAConnection = 120;  // its description, its place in a kernel, its weights

void check_regime(const Configuration& configuration, const Regime& regime) {
  const backprop::Graph& graph = configuration.graph;
  const SourcePosition& where = configuration.origin;
  const bool has_recurrent = std::any_of(graph.connections.begin(), graph.connections.end(),
                                         [](const Connection& link) { return link.recurrent; });
  if (regime.learning.rtrl && regime.copies > 1)
    reject(where, "RTRL and backpropagation through time are alternatives; choose one");
  if (regime.learning.rtrl && regime.learning.cross_entropy)
    reject(where, "RTRL always minimises the squared error; it cannot use cross-entropy");
  if (regime.learning.rtrl && has_recurrent)
    reject(where, "RTRL does not take links marked 'recurrent'; remove the marks");
  if (regime.copies > 1 && !has_recurrent)
    reject(where,
           "backpropagation through time needs links marked '= recurrent', to join its copies");
  if (regime.copies * (graph.connections.size() + graph.slots()) > 2 * kMostConnections)
    reject(where, "{} copies of this network are too many: together they may have {}",
           regime.copies, counted(2 * kMostConnections, "connection"));
  require_memory(kBytesAConnection * regime.copies * graph.connections.size(), where,
                 "this network");
  for (const uint32_t node : graph.outputs)
    if (regime.learning.reports_cross_entropy && graph.types[node] != NodeType::kLogistic)
      reject(where, "cross-entropy can be logged only for logistic outputs, which node {} is not",
             node + 1);
}

}  // namespace

Simulator::Simulator(Configuration configuration, const Regime& regime)
    : configuration_(std::move(configuration)), regime_(regime) {
  check_regime(configuration_, regime);
  engine_ = regime.copies == 1 ? backprop::compile(graph(), regime.learning, configuration_.origin)
                               : backprop::compile(unrolled(graph(), regime.copies),
                                                   unrolled(regime.learning, regime.copies),
                                                   configuration_.origin);
  const std::vector<int32_t> columns = graph().output_columns();
  for (uint32_t c = 0; c < graph().connections.size(); ++c) {
    const Connection& link = graph().connections[c];
    if (link.from == 0 && columns[link.to] != backprop::kNotOutput) output_biases_.push_back(c);
    if (link.limited && link.least == link.most) pinned_.push_back(c);
  }
}

Simulator Simulator::with_frozen(std::span<const uint32_t> connections) const {
  Configuration changed = configuration_;
  for (const uint32_t c : connections) {
    Connection& link = changed.graph.connections[c];
    link = {.to = link.to, .from = link.from, .fixed = true, .recurrent = link.recurrent};
  }
  return {std::move(changed), regime_};
}

Material Simulator::prepared(Material material) const {
  if (regime_.copies == 1) return material;
  if (material.patterns.count * regime_.copies * graph().slots() > kMostPatternValues)
    reject(configuration_.origin, "patterns times copies times units may be at most {}",
           kMostPatternValues);
  require_memory(sizeof(float) * regime_.copies *
                     (material.patterns.inputs.size() + material.patterns.targets.size()),
                 configuration_.origin, "a window of patterns for every copy");
  material.patterns = unrolled(material.patterns, graph(), regime_.copies);
  return material;
}

std::vector<float> Simulator::random_weights(Generator& generator) const {
  constexpr float kOutputBiasLimit = 0.1F;
  std::vector<float> weights(graph().connections.size());
  for (float& weight : weights) weight = generator.weight(configuration_.weight_limit);
  for (const uint32_t c : output_biases_)
    weights[c] = regime_.bias_offset + generator.weight(kOutputBiasLimit);
  for (const uint32_t c : pinned_) weights[c] = graph().connections[c].least;
  return weights;
}

void Simulator::set_weights(backprop::Cohort& cohort, size_t member,
                            std::span<const float> weights) const {
  std::vector<float> copies;
  for (uint32_t copy = 0; copy < regime_.copies && regime_.copies > 1; ++copy)
    copies.insert(copies.end(), weights.begin(), weights.end());
  cohort.set_weights(member, copies.empty() ? weights : copies);
}

std::optional<std::vector<float>> Simulator::weights(const backprop::Cohort& cohort,
                                                     size_t member) const {
  std::vector<float> weights = cohort.weights(member);
  weights.resize(graph().connections.size());
  if (!std::all_of(weights.begin(), weights.end(), [](float w) { return std::isfinite(w); }))
    return {};
  return weights;
}

std::string sampling_warning(GeneratorKind generator, Order order, size_t patterns) {
  // From here some patterns come up at least a tenth more often than others.
  constexpr size_t kFewestUnfair = 3277;
  if (generator != GeneratorKind::kWindows || order == Order::kSequential ||
      patterns < kFewestUnfair)
    return "";
  return fmt::format(
      "Windows tlearn's generator has only 32,768 values, too few to choose evenly "
      "among {}; use the generator \"deltalab\"",
      counted(patterns, "pattern"));
}

Run::Run(const Simulator& simulator, backprop::Cohort& cohort, const Material& prepared,
         std::span<Generator> generators, const RunOptions& options)
    : simulator_(simulator),
      cohort_(&cohort),
      material_(prepared),
      generators_(generators),
      options_(options),
      size_(simulator.engine().cohort_size()),
      all_nodes_(simulator.graph().nodes() * simulator.regime().copies),
      orders_(generators.size(), PatternOrder(options.order, prepared.patterns.count)) {}

Run::Run(Run other, backprop::Cohort& cohort, std::span<Generator> generators)
    : Run(std::move(other)) {
  cohort_ = &cohort;
  generators_ = generators;
}

size_t Run::advance(int64_t most) {
  batch_ = std::min<int64_t>(most, simulator_.engine().sweeps_at_once());
  order_.resize(batch_ * size_);
  errors_.resize(batch_ * size_);
  resets_.resize(batch_);
  if (options_.record) activations_.resize(batch_ * all_nodes_ * size_);
  const size_t patterns = material_.patterns.count;
  for (size_t sweep = 0, position = done_ % patterns; sweep < batch_; ++sweep) {
    resets_[sweep] = material_.resets[position];
    if (++position == patterns) position = 0;
    uint32_t* const order = &order_[sweep * size_];
    if (options_.order == Order::kSequential) {
      std::fill_n(order, size_, orders_[0].next(generators_[0]));
      continue;
    }
    for (size_t member = 0; member < generators_.size(); ++member)
      order[member] = orders_[member].next(generators_[member]);
  }
  if (done_ == 0 && batch_ > 0) resets_[0] = 1;
  cohort_->run({&material_.patterns, batch_, options_.learn, order_.data(), resets_.data(),
                errors_.data(), options_.record ? activations_.data() : nullptr});
  done_ += batch_;
  return batch_;
}

double Run::batch_error(size_t member) const {
  double sum = 0;
  for (size_t sweep = 0; sweep < batch_; ++sweep) sum += errors_[sweep * size_ + member];
  return sum;
}

std::optional<int64_t> Run::diverged_at(size_t member) const {
  for (size_t sweep = 0; sweep < batch_; ++sweep)
    if (!std::isfinite(errors_[sweep * size_ + member])) return done_ - batch_ + sweep + 1;
  return {};
}

}  // namespace deltalab::tlearn
