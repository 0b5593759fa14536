// Thomas (2004), section 2: a network learns to reproduce what it sees, and looks for as long as it
// fails to. Looking is the root of the summed squared error, which is what tlearn logs.
#include <algorithm>
#include <cmath>

#include "base/memory.h"
#include "base/text.h"
#include "habituation/model.h"
#include "tlearn/architecture.h"
#include "tlearn/learning_keys.h"

namespace deltalab::habituation {
namespace {

void append(network::Patterns& patterns, const std::vector<Item>& items) {
  patterns.count += items.size();
  for (const Item& item : items)
    patterns.inputs.insert(patterns.inputs.end(), item.units.begin(), item.units.end());
  patterns.targets = patterns.inputs;
}

class Autoencoder : public Model {
 public:
  Autoencoder(tlearn::Simulator simulator, const Group& group) : simulator_(std::move(simulator)) {
    append(familiar_, group.familiarisation);
    append(tested_, group.test);
    append(tested_, group.familiarisation);
    const network::Graph& graph = simulator_.graph();
    starts_ = graph.connection_starts();
    const std::vector<tlearn::Role> roles = tlearn::node_roles(graph);
    for (uint32_t node = 0; node < graph.nodes(); ++node)
      if (roles[node] == tlearn::Role::kHidden) hidden_.push_back(node);
  }

  size_t cohort_size() const override { return simulator_.engine().cohort_size(); }
  size_t presentations_at_once() const override { return simulator_.engine().sweeps_at_once(); }
  size_t hidden_units() const override { return hidden_.size(); }
  tlearn::GeneratorKind generator() const override { return simulator_.regime().generator; }
  std::unique_ptr<Infants> recruit(std::span<tlearn::Generator> generators) const override;
  const tlearn::Simulator* network() const override { return &simulator_; }

 private:
  friend class Networks;

  OutputUnit describe_output(uint32_t node, const std::vector<float>& weights) const {
    const network::Graph& graph = simulator_.graph();
    OutputUnit unit;
    std::array<double, kMostAxes> axes{};
    bool drawable = hidden_.size() <= kMostAxes;
    double least = 0;
    double most = 0;
    for (size_t c = starts_[node]; c < starts_[node + 1]; ++c) {
      const uint32_t from = graph.connections[c].from;
      if (from == 0) {
        unit.bias = weights[c];
        continue;
      }
      (weights[c] < 0 ? least : most) += weights[c];
      if (!drawable) continue;
      const auto axis = std::find(hidden_.begin(), hidden_.end(), graph.node_at(from));
      drawable = axis != hidden_.end();
      if (drawable) axes[axis - hidden_.begin()] = weights[c];
    }
    unit.cuts_space = unit.bias + least < 0 && unit.bias + most > 0;
    if (drawable) std::copy_n(axes.begin(), hidden_.size(), unit.weights.begin());
    return unit;
  }

  tlearn::Simulator simulator_;
  network::Patterns familiar_, tested_;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> hidden_;  // nodes
};

class Networks : public Infants {
 public:
  Networks(const Autoencoder& model, std::span<tlearn::Generator> generators)
      : model_(model),
        graph_(model.simulator_.graph()),
        size_(model.cohort_size()),
        cohort_(model.simulator_.engine().make_cohort()) {
    for (size_t infant = 0; infant < generators.size(); ++infant)
      cohort_->set_weights(infant, model.simulator_.random_weights(generators[infant]));
  }

  std::span<const float> familiarise(std::span<const uint32_t> items) override {
    return look({&model_.familiar_, items.size() / size_, true, items.data()});
  }

  // Nodes are zeroed before each item, so that a recurrent network's test has no order.
  std::span<const float> test(size_t items) override {
    order_.resize(items * size_);
    for (size_t item = 0; item < items; ++item) std::fill_n(&order_[item * size_], size_, item);
    resets_.resize(items, 1);
    activations_.resize(items * graph_.nodes() * size_);
    return look({&model_.tested_, items, false, order_.data(), resets_.data(), nullptr,
                 activations_.data()});
  }

  Insides insides(size_t infant) const override {
    Insides insides;
    insides.hidden.reserve(resets_.size() * model_.hidden_.size());
    for (size_t item = 0; item < resets_.size(); ++item)
      for (const uint32_t node : model_.hidden_)
        insides.hidden.push_back(activations_[(item * graph_.nodes() + node) * size_ + infant]);
    const std::vector<float> weights = cohort_->weights(infant);
    insides.outputs.reserve(graph_.outputs.size());
    for (const uint32_t node : graph_.outputs)
      insides.outputs.push_back(model_.describe_output(node, weights));
    return insides;
  }

 private:
  std::span<const float> look(network::Sweeps sweeps) {
    looking_.resize(sweeps.count * size_);
    sweeps.errors = looking_.data();
    cohort_->run(sweeps);
    for (float& error : looking_) error = std::sqrt(error);
    return looking_;
  }

  const Autoencoder& model_;
  const network::Graph& graph_;
  size_t size_;
  std::unique_ptr<network::Cohort> cohort_;
  std::vector<uint32_t> order_;
  std::vector<uint8_t> resets_;
  std::vector<float> looking_, activations_;
};

std::unique_ptr<Infants> Autoencoder::recruit(std::span<tlearn::Generator> generators) const {
  return std::make_unique<Networks>(*this, generators);
}

tlearn::Configuration layered_configuration(const Parameters& parameters, uint32_t units) {
  constexpr uint32_t kThomasHiddenUnits = 3;
  const Settings& hidden = parameters["model.hidden"];
  std::vector<uint32_t> sizes{units};
  for (const Settings& layer : hidden.items) sizes.push_back(layer.integer);
  if (!hidden.is(Settings::Kind::kList))
    sizes.push_back(hidden.given() ? hidden.integer : kThomasHiddenUnits);
  sizes.push_back(units);
  size_t nodes = 0;
  size_t connections = 0;
  for (size_t layer = 1; layer < sizes.size(); ++layer) {
    nodes += sizes[layer];
    connections += size_t{sizes[layer]} * (sizes[layer - 1] + 1);
  }
  if (nodes > tlearn::kMostNodes || connections > tlearn::kMostConnections)
    reject(hidden.where, "this network would have {} and {}, but the most are {} and {}",
           counted(nodes, "node"), counted(connections, "connection"), tlearn::kMostNodes,
           tlearn::kMostConnections);
  tlearn::Configuration configuration{.graph = network::layered_graph(sizes),
                                      .origin = parameters.where("model.learning_rate")};
  if (parameters.has("model.weight_limit"))
    configuration.weight_limit = static_cast<float>(parameters.number("model.weight_limit"));
  return configuration;
}

tlearn::Configuration configuration_for(const Parameters& parameters, uint32_t units,
                                        Inputs& inputs) {
  const Settings& file = parameters["model.network"];
  if (!file.given()) return layered_configuration(parameters, units);
  if (parameters.has("model.hidden"))
    reject(file.where, "give model.network or model.hidden, not both");
  tlearn::Configuration configuration = tlearn::read_configuration(file, parameters, inputs);
  const network::Graph& graph = configuration.graph;
  if (graph.inputs != units || graph.outputs.size() != units)
    reject(file.where, "{} has {} and {}, but the stimuli need {} of each", file.text,
           counted(graph.inputs, "input"), counted(graph.outputs.size(), "output"), units);
  return configuration;
}

}  // namespace

std::vector<Parameter> autoencoder_parameters() {
  const Condition autoencoder{"model.kind", {"autoencoder"}};
  std::vector<Parameter> declared{
      {.key = "model.hidden",
       .accepts = kInteger | kIntegerList,
       .range = {1, tlearn::kMostNodes},
       .only_when = autoencoder,
       .help = "Hidden units, or a list with those of each hidden layer. Unset: 3."},
      {.key = "model.network",
       .accepts = kFile,
       .only_when = autoencoder,
       .help = "In place of model.hidden: a tlearn .cf file with an input and an output for each "
               "unit of the stimuli."},
  };
  declare(declared, tlearn::learning_parameters(0.3, 0.9, autoencoder));
  declared.push_back(tlearn::example_parameter());
  declared.back().only_when = autoencoder;
  return declared;
}

std::unique_ptr<Model> make_autoencoder(const Parameters& parameters, const Group& group,
                                        size_t groups, Inputs& inputs) {
  tlearn::Configuration configuration =
      configuration_for(parameters, group.test[0].units.size(), inputs);
  constexpr double kBytesAConnection = 50;  // in the graph and the engine that each group keeps
  require_memory(kBytesAConnection * configuration.graph.connections.size() * groups,
                 configuration.origin, "a network of this size for each group");
  return std::make_unique<Autoencoder>(
      tlearn::Simulator(std::move(configuration),
                        tlearn::read_regime(parameters, group.familiarisation.size())),
      group);
}

}  // namespace deltalab::habituation
