// Oppenheim's network and Seip's two extensions of it. All learn by the delta rule, and select a
// word by boosting.
#pragma once

#include <limits>

#include "families/naming/patterns.h"
#include "families/naming/speaker.h"

namespace deltalab::naming {

enum class Rule { kSquaredError, kCrossEntropy };

// Which weights change: the target word's (strengthening), its rivals' (weakening), both or none.
enum class Learning { kOn, kOff, kStrengthen, kWeaken };

inline constexpr int kAllRivals = std::numeric_limits<int>::max();

// Everything about a trial that may differ between training and test.
struct NetworkDynamics {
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

inline const NetworkDynamics& values_of(const Dynamics& dynamics) {
  return std::any_cast<const NetworkDynamics&>(dynamics);
}

struct ModelOptions {
  bool residual = false;     // some stage will have residual activation
  bool inspectable = false;  // Speaker::weights will be called
};

// Each pass through one of these networks takes padded(vocabulary size) draws of noise.
// Oppenheim's network and Seip's extended one differ only in their inputs.
std::unique_ptr<const Model> feedforward_model(const Patterns& patterns, ModelOptions options);
// In Seip's modified network, activation spreads back from the words to the features.
std::unique_ptr<const Model> spreading_model(const Patterns& patterns, ModelOptions options);

// Their plain twins: double precision, and written as the equations are.
std::unique_ptr<const Model> plain_feedforward_model(const Patterns& patterns,
                                                     ModelOptions options);
std::unique_ptr<const Model> plain_spreading_model(const Patterns& patterns, ModelOptions options);

}  // namespace deltalab::naming
