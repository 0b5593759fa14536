// Thomas (2004), section 2: a network learns to reproduce what it sees, and looks for as long as it
// fails to. Looking is the root of the summed squared error, which is what tlearn logs.
#include <algorithm>
#include <cmath>

#include "core/memory.h"
#include "core/text.h"
#include "families/habituation/model.h"
#include "families/tlearn/architecture.h"
#include "families/tlearn/divergence.h"
#include "families/tlearn/learning_keys.h"
#include "families/tlearn/methods.h"
#include "families/tlearn/obstacles.h"

namespace deltalab::habituation {
namespace {

backprop::Patterns patterns_of(std::span<const Item> items, const std::vector<bool>& has_target) {
  backprop::Patterns patterns{items.size()};
  for (const Item& item : items) {
    patterns.inputs.insert(patterns.inputs.end(), item.units.begin(), item.units.end());
    for (size_t unit = 0; unit < has_target.size(); ++unit)
      patterns.targets.push_back(has_target[unit] ? item.units[unit] : backprop::kDontCare);
  }
  return patterns;
}

class Autoencoder : public Model {
 public:
  Autoencoder(tlearn::Simulator simulator, const ModelMaterials& materials)
      : simulator_(std::move(simulator)),
        learnt_(patterns_of(materials.items, std::vector(materials.stimuli.units.size(), true))),
        looked_at_(patterns_of(materials.items, materials.stimuli.looking_units())) {
    const backprop::Graph& graph = simulator_.graph();
    starts_ = graph.connection_starts();
    const std::vector<tlearn::Role> roles = tlearn::node_roles(graph);
    for (uint32_t node = 0; node < graph.nodes(); ++node)
      if (roles[node] == tlearn::Role::kHidden) hidden_.push_back(node);
  }

  size_t cohort_size() const override { return simulator_.engine().cohort_size(); }
  size_t presentations_at_once() const override { return simulator_.engine().sweeps_at_once(); }
  std::optional<size_t> hidden_units() const override { return hidden_.size(); }
  const char* seed_column() const override { return "tlearn_seed"; }
  std::unique_ptr<Infants> recruit(uint64_t seed,
                                   std::span<const int64_t> participants) const override;

  std::string learning_obstacle(int64_t presentations, int64_t /*pass_length*/) const override {
    return tlearn::ends_before_update(simulator_.regime(), presentations)
               ? "Nothing was learnt: familiarisation ends before model.update_every is reached."
               : "";
  }

  bool learns_within(int64_t presentations) const override {
    const backprop::Learning& learning = simulator_.regime().learning;
    return learning.rate > 0 && learning.update_every <= presentations;
  }

  std::vector<IdleRule> idle_keys(const Parameters& parameters,
                                  int64_t presentations) const override {
    const IdleRule without_rate = tlearn::idle_without_learning_rate(parameters);
    std::vector<IdleRule> rules = tlearn::idle_for_network(
        simulator_, {.cross_entropy = {"model.rule"}, .bias_offset = {"model.bias_offset"}});
    rules.insert(
        rules.begin(),
        {{presentations == 0, without_rate.keys, "there are no presentations"}, without_rate});
    return rules;
  }

  void summarise_divergence(const Tally& everyone, double survivors,
                            PointSummary& summary) const override {
    tlearn::summarise_divergence(simulator_, everyone, survivors, summary);
  }

 private:
  friend class Networks;

  OutputUnit describe_output(uint32_t node, const std::vector<float>& weights) const {
    const backprop::Graph& graph = simulator_.graph();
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
  backprop::Patterns learnt_, looked_at_;
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> hidden_;  // nodes
};

class Networks : public Infants {
 public:
  Networks(const Autoencoder& model, uint64_t seed, std::span<const int64_t> participants)
      : model_(model),
        graph_(model.simulator_.graph()),
        size_(model.cohort_size()),
        cohort_(model.simulator_.engine().make_cohort()) {
    for (size_t infant = 0; infant < participants.size(); ++infant) {
      generators_.emplace_back(model.simulator_.regime().generator,
                               participant_seed(seed, participants[infant]));
      cohort_->set_weights(infant, model.simulator_.random_weights(generators_.back()));
    }
  }

  // As in tlearn, one generator gives the starting weights and then the order.
  bool draw_places(std::span<PatternOrder> orders, std::span<uint32_t> places) override {
    for (size_t infant = 0; infant < orders.size(); ++infant)
      places[infant] = orders[infant].next(generators_[infant]);
    return true;
  }

  std::span<const float> familiarise(std::span<const uint32_t> items) override {
    return run({&model_.learnt_, items.size() / size_, true, items.data()});
  }

  // Nodes are zeroed before each item, so that a recurrent network's test has no order.
  std::span<const float> look(std::span<const uint32_t> items) override {
    resets_.resize(items.size() / size_, 1);
    activations_.resize(items.size() * graph_.nodes());
    return run({&model_.looked_at_, resets_.size(), false, items.data(), resets_.data(), nullptr,
                activations_.data()});
  }

  Representations representations(size_t infant) const override {
    Representations representations;
    representations.hidden.reserve(resets_.size() * model_.hidden_.size());
    for (size_t item = 0; item < resets_.size(); ++item)
      for (const uint32_t node : model_.hidden_)
        representations.hidden.push_back(
            activations_[(item * graph_.nodes() + node) * size_ + infant]);
    const std::vector<float> weights = cohort_->weights(infant);
    representations.outputs.reserve(graph_.outputs.size());
    for (const uint32_t node : graph_.outputs)
      representations.outputs.push_back(model_.describe_output(node, weights));
    return representations;
  }

 private:
  std::span<const float> run(backprop::Sweeps sweeps) {
    looking_.resize(sweeps.count * size_);
    sweeps.errors = looking_.data();
    cohort_->run(sweeps);
    for (float& error : looking_) error = std::sqrt(error);
    return looking_;
  }

  const Autoencoder& model_;
  const backprop::Graph& graph_;
  size_t size_;
  std::unique_ptr<backprop::Cohort> cohort_;
  std::vector<tlearn::Generator> generators_;
  std::vector<uint8_t> resets_;
  std::vector<float> looking_, activations_;
};

std::unique_ptr<Infants> Autoencoder::recruit(uint64_t seed,
                                              std::span<const int64_t> participants) const {
  return std::make_unique<Networks>(*this, seed, participants);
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
  tlearn::Configuration configuration{.graph = backprop::layered_graph(sizes),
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
  const backprop::Graph& graph = configuration.graph;
  if (graph.inputs != units || graph.outputs.size() != units)
    reject(file.where, "{} has {} and {}, but the stimuli need {} of each", file.text,
           counted(graph.inputs, "input"), counted(graph.outputs.size(), "output"), units);
  return configuration;
}

std::vector<Parameter> autoencoder_parameters() {
  std::vector<Parameter> declared{
      {.key = "model.hidden",
       .accepts = kInteger | kIntegerList,
       .range = {1, tlearn::kMostNodes},
       .help = "How many hidden units the network has, through which it must reproduce each item; "
               "fewer units force it to compress the items more. A list such as [6, 3, 6] gives "
               "several hidden layers. If left out, there are 3 units.",
       .label = "Hidden units"},
      {.key = "model.network",
       .accepts = kFile,
       .help = "A network of your own design, as a tlearn .cf file, to use instead of "
               "model.hidden. It needs an input and an output for each numerical feature of the "
               "stimuli, and for each value of a categorical one."},
  };
  declare(declared, tlearn::learning_parameters(0.3, 0.9));
  for (Parameter& parameter : declared) {
    if (parameter.key == "model.learning_rate") parameter.search = {0.01, 10};
    if (parameter.key == "model.momentum") parameter.search = {0, 0.98};
  }
  declared.push_back(example_parameter());
  return declared;
}

// The weights' schedule is fixed when the network is compiled, so a pass has one length.
size_t items_in_a_pass(const ModelMaterials& materials) {
  std::vector<size_t> sizes = materials.pass_sizes;
  std::erase(sizes, 0);
  sort_distinct(sizes);
  const Settings& update_every = materials.parameters["model.update_every"];
  if (sizes.size() > 1 && !update_every.is_number())
    reject(update_every.where,
           "model.update_every cannot be \"pass\", since the phases or lists have from {} to {} "
           "items; give a number of presentations",
           sizes.front(), sizes.back());
  return sizes.empty() ? 1 : sizes.back();
}

std::unique_ptr<Model> make_autoencoder(const ModelMaterials& materials) {
  const Parameters& parameters = materials.parameters;
  Inputs& inputs = materials.inputs;
  tlearn::Configuration configuration =
      configuration_for(parameters, materials.stimuli.units.size(), inputs);
  constexpr double kBytesAConnection = 50;  // in the graph and the engine that each group keeps
  require_memory(kBytesAConnection * configuration.graph.connections.size() * materials.groups,
                 configuration.origin, "a network of this size for each group");
  const size_t items = items_in_a_pass(materials);
  tlearn::Simulator simulator(std::move(configuration), tlearn::read_regime(parameters, items));
  const std::string sampling = tlearn::sampling_warning(
      simulator.regime().generator, parameters.choice<Order>("procedure.order"), items);
  if (materials.draws_order && !sampling.empty()) inputs.note(sampling);
  for (const std::string& warning : tlearn::wiring_obstacles(simulator)) inputs.warn(warning);
  return std::make_unique<Autoencoder>(std::move(simulator), materials);
}

void describe_autoencoder(const StatedValues& stated, Methods& methods) {
  std::string network = "3 hidden units";
  if (stated.has("model.hidden")) network = stated.count("model.hidden", "hidden unit");
  if (stated.has("model.network")) network = "the network in " + stated.file("model.network");
  methods.say(
      "Infants were simulated with the autoencoder of {}, with {}; its error in reproducing a "
      "stimulus stood for looking time.",
      methods.cite(kThomas), network);
  tlearn::describe_learning(stated, methods);
}

}  // namespace

ModelKind autoencoder() {
  return {.about = {.name = "autoencoder",
                    .citation = "Thomas (2004), section 2",
                    .keys = autoencoder_parameters(),
                    .response = looking_time(
                        "Looking time is the network's error in reproducing the item, so "
                        "unfamiliar items get longer looks. Its units are arbitrary.")},
          .make = make_autoencoder,
          .describe = describe_autoencoder};
}

}  // namespace deltalab::habituation
