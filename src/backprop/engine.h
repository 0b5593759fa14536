// Runs networks: a graph and a way of learning are compiled once into an Engine, which any number
// of threads may ask for cohorts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "backprop/graph.h"
#include "core/errors.h"

namespace deltalab::backprop {

struct Learning {
  float rate = 0.1F;
  float momentum = 0;
  int64_t update_every = 1;    // sweeps over which gradients are summed
  bool cross_entropy = false;  // an output's error is not multiplied by its slope
  // A sweep's error is the sum of t log2(a) + (1 - t) log2(1 - a), in place of the squared error.
  // Outputs must be logistic.
  bool reports_cross_entropy = false;
  // While learning, what an output node sends to other nodes is its current target.
  bool teacher_forcing = false;
  // Real-time recurrent learning in place of backpropagation. It takes no `recurrent` links.
  bool rtrl = false;
};

inline constexpr float kDontCare = std::numeric_limits<float>::quiet_NaN();

struct Patterns {
  size_t count = 0;
  std::vector<float> inputs;   // [pattern][input]
  std::vector<float> targets;  // [pattern][output]; may hold kDontCare
};

// Consecutive sweeps, each of one pattern, for every member of a cohort.
struct Sweeps {
  const Patterns* patterns = nullptr;
  size_t count = 0;
  // Sweeps without learning have node activations of their own, so that a test in the middle of
  // training disturbs nothing.
  bool learn = false;
  const uint32_t* order = nullptr;  // [sweep][member]: the pattern
  const uint8_t* resets = nullptr;  // [sweep]: whether nodes are zeroed first; may be null
  // [sweep][member]: the error before the update. Not finite once the network has overflowed.
  float* errors = nullptr;
  float* activations = nullptr;  // [sweep][node][member]; may be null
};

// Networks of one graph, each with its own weights and patterns, that take their sweeps together.
// A member's results depend neither on the others nor on how the sweeps are cut into runs.
class Cohort {
 public:
  virtual ~Cohort() = default;

  // Weights are in the order of Graph::connections, and are all 0 at first.
  virtual void set_weights(size_t member, std::span<const float> weights) = 0;
  virtual std::vector<float> weights(size_t member) const = 0;
  virtual void run(const Sweeps& sweeps) = 0;
  // With its momenta, pending gradients and activations.
  virtual std::unique_ptr<Cohort> copy() const = 0;
};

class Engine {
 public:
  virtual ~Engine() = default;

  virtual size_t cohort_size() const = 0;
  // Roughly how many sweeps a cohort takes in a few milliseconds; at least 1.
  virtual size_t sweeps_at_once() const = 0;
  // The engine must outlive it.
  virtual std::unique_ptr<Cohort> make_cohort() const = 0;
};

// Picks the kernel by the graph's size alone, since kernels round differently. A network too large
// for the kernel that it needs is an InputError at `where`.
std::unique_ptr<Engine> compile(const Graph& graph, const Learning& learning,
                                const SourcePosition& where);

// One network in each SIMD lane, connection by connection: for small networks, and for RTRL.
std::unique_ptr<Engine> compile_lanes(const Graph& graph, const Learning& learning,
                                      const SourcePosition& where);
// One network, as dense blocks of weights. It does not do RTRL.
std::unique_ptr<Engine> compile_blocks(const Graph& graph, const Learning& learning,
                                       const SourcePosition& where);

// Engine::sweeps_at_once for a sweep of so many vector operations.
size_t sweeps_costing(size_t operations);

}  // namespace deltalab::backprop
