// Where a model of looking time meets a procedure.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/family.h"
#include "core/inputs.h"
#include "core/parameters.h"
#include "core/pattern_order.h"
#include "core/random.h"
#include "families/habituation/stimuli.h"

namespace deltalab::habituation {

// A hidden space of up to this many units can be drawn as it is.
inline constexpr size_t kMostAxes = 3;

struct OutputUnit {
  double bias = 0;
  // Whether the hidden units can turn it both on and off: its decision plane cuts their cube.
  bool cuts_space = false;
  // From the hidden units; missing unless they are few and are all that it hears.
  std::array<double, kMostAxes> weights{kMissing, kMissing, kMissing};
};

// What a model has within it. A model without a hidden space leaves this empty.
struct Representations {
  std::vector<float> hidden;  // [item][hidden unit], for the items of the last test
  std::vector<OutputUnit> outputs;
};

// A cohort of one group's infants. Looking times are by [presentation][infant], in rows of
// Model::cohort_size, and are valid until the next call. They are finite until a network diverges.
class Infants {
 public:
  virtual ~Infants() = default;

  // Each infant looks at its familiarisation item, and then learns from it.
  virtual std::span<const float> familiarise(std::span<const uint32_t> items) = 0;
  // Shows the first `items` of the test items followed by the familiarisation items. It leaves no
  // trace on the infants.
  virtual std::span<const float> test(size_t items) = 0;

  // The rest is optional. This gives a value for each of the model's extras, after the last test.
  virtual std::vector<double> extras(size_t /*infant*/) const { return {}; }
  virtual Representations representations(size_t /*infant*/) const { return {}; }
  // Infants are handed their order, which is the same whatever the model. One that has to repeat
  // another program's random numbers draws each infant's next item itself, and returns true.
  virtual bool draw_items(std::span<PatternOrder> /*orders*/, std::span<uint32_t> /*items*/) {
    return false;
  }
};

// A kind of model, made for one group's stimuli.
class Model {
 public:
  virtual ~Model() = default;

  virtual std::unique_ptr<Infants> recruit(uint64_t seed,
                                           std::span<const int64_t> participants) const = 0;

  virtual size_t cohort_size() const { return 1; }
  virtual size_t presentations_at_once() const { return 1024; }
  // None unless its infants give representations.
  virtual std::optional<size_t> hidden_units() const { return {}; }
  // A column of participants.csv for each one's participant_seed, if users have need of that.
  virtual const char* seed_column() const { return nullptr; }
  // Why nothing is learnt in so many presentations, to be shown as a warning; empty if something
  // is.
  virtual std::string learning_obstacle(int64_t /*presentations*/) const { return ""; }
  virtual bool learns_within(int64_t presentations) const { return presentations > 0; }
  virtual std::vector<IdleRule> idle_keys(const Parameters& /*parameters*/,
                                          int64_t /*presentations*/) const {
    return {};
  }
  virtual void summarise_divergence(const Tally& everyone, double survivors,
                                    PointSummary& summary) const {
    report_divergence(everyone, survivors, "a looking time became infinite or NaN", summary);
  }
};

// The simple way to write a model: one infant, who meets one item at a time.
class Infant {
 public:
  virtual ~Infant() = default;

  virtual double look(const Item& item) const = 0;
  virtual void learn(const Item& /*item*/) {}
  virtual std::vector<double> extras() const { return {}; }
};

// `make` gives a new infant, and gets a random stream that is that infant's own.
std::unique_ptr<Model> model_of(const Group& group,
                                std::function<std::unique_ptr<Infant>(Random)> make);

// `group` outlives the model.
struct ModelMaterials {
  const Parameters& parameters;
  Inputs& inputs;
  const Group& group;
  size_t groups;  // that each get such a model
};

// Every model's response is called looking, so that one study can judge them all.
inline Measure looking_time(const std::string& meaning) {
  return {.name = "looking", .title = "Looking", .axis = "Looking", .meaning = meaning};
}

struct ModelKind {
  ModelDescription about;
  std::unique_ptr<Model> (*make)(const ModelMaterials&);
  // If not, it needs no familiarisation, and an item is one number: its dissimilarity, unscaled.
  bool learns = true;
};

std::vector<ModelKind> model_kinds();

}  // namespace deltalab::habituation
