// Where naming models meet procedures: a network names a sequence of pictures.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "base/noise.h"

namespace deltalab::naming {

enum class Rule { kSquaredError, kCrossEntropy };

// Which weights change: the target word's (strengthening), its rivals' (weakening), both or none.
enum class Learning { kOn, kOff, kStrengthen, kWeaken };

inline constexpr int kAllRivals = std::numeric_limits<int>::max();

// Everything about a trial that may differ between training and test.
struct Dynamics {
  Rule rule = Rule::kSquaredError;
  Learning learning = Learning::kOn;
  double learning_rate = 0;
  double noise = 0;
  double threshold = 0;
  double boost_rate = 0;
  double deadline = std::numeric_limits<double>::infinity();
  double residual = 0;
  int rivals = kAllRivals;  // the response competes with the mean of this many strongest others
};

inline constexpr int32_t kOmission = -1;

struct Outcome {
  int32_t response = kOmission;  // a word's index
  float boosts = 0;              // NaN for an omission
  float activation = 0;          // of the target
};

// One participant's weights. Callers hold a FlushToZero.
class Network {
 public:
  virtual ~Network() = default;

  // One trial for each of `words`, learning as it goes. Each pass through the network takes
  // padded(vocabulary size) draws from `noise`.
  virtual void name(std::span<const int32_t> words, const Dynamics& dynamics, NoiseStream& noise,
                    std::span<Outcome> outcomes) = 0;
  // Forgets the previous input, as at the start of a block.
  virtual void clear_residual() = 0;
  // Becomes untrained again, which is cheaper than making a new network.
  virtual void forget() = 0;

  // restore() undoes all learning since save(), provided that only `words` were named, from a
  // cleared residual. This spares a block the copy of a large network.
  virtual void save(std::span<const int32_t> words) = 0;
  virtual void restore() = 0;

  // A short cut that a network may offer. `words` holds blocks_at_once() blocks of one length, and
  // name_apart gives the same bits as save(), name() and restore() for each in turn.
  virtual size_t blocks_at_once(const Dynamics& /*dynamics*/) const { return 0; }
  virtual void name_apart(std::span<const int32_t> /*words*/, const Dynamics& /*dynamics*/,
                          NoiseStream& /*noise*/, std::span<Outcome> /*outcomes*/) {}

  virtual std::unique_ptr<Network> copy() const = 0;
  // Words by features, row after row. Needs ModelOptions::inspectable.
  virtual std::vector<double> weights() const = 0;
};

// A kind of network fitted to one vocabulary. It must outlive its networks.
class Model {
 public:
  virtual ~Model() = default;
  virtual std::unique_ptr<Network> untrained() const = 0;
  // Roughly the multiply-adds in a trial, for sizing units of work.
  virtual double trial_cost() const = 0;
};

// The usual Model: it owns a `Shape` that all its networks refer to.
template <class NetworkType, class Shape>
class ModelOf final : public Model {
 public:
  ModelOf(Shape shape, double trial_cost) : shape_(std::move(shape)), trial_cost_(trial_cost) {}
  std::unique_ptr<Network> untrained() const override {
    return std::make_unique<NetworkType>(shape_);
  }
  double trial_cost() const override { return trial_cost_; }

 private:
  Shape shape_;
  double trial_cost_;
};

}  // namespace deltalab::naming
