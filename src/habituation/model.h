// Where a model of looking time meets a procedure.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/inputs.h"
#include "base/parameters.h"
#include "habituation/stimuli.h"
#include "tlearn/simulator.h"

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
struct Insides {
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
  virtual Insides insides(size_t /*infant*/) const { return {}; }
};

class Model {
 public:
  virtual ~Model() = default;

  virtual size_t cohort_size() const = 0;
  virtual size_t presentations_at_once() const = 0;
  virtual size_t hidden_units() const { return 0; }
  virtual tlearn::GeneratorKind generator() const = 0;
  // An infant for each generator, which it may draw from.
  virtual std::unique_ptr<Infants> recruit(std::span<tlearn::Generator> generators) const = 0;
  // The network that it trains; null if it learns nothing.
  virtual const tlearn::Simulator* network() const { return nullptr; }
};

// Each kind of model declares its keys, and makes a model for a group.
std::vector<Parameter> threshold_parameters();
std::unique_ptr<Model> make_threshold_model(const Parameters& parameters, const Group& group);

std::vector<Parameter> autoencoder_parameters();
// `group` is one of `groups`, which all get a network of the same size.
std::unique_ptr<Model> make_autoencoder(const Parameters& parameters, const Group& group,
                                        size_t groups, Inputs& inputs);

}  // namespace deltalab::habituation
