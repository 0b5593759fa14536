// A .cf file and the training options, compiled; and one cohort's way through a set of patterns.
// `deltalab tlearn` and the tlearn and habituation families all train through these.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backprop/engine.h"
#include "families/tlearn/files/configuration.h"
#include "families/tlearn/files/pattern_files.h"
#include "families/tlearn/generator.h"

namespace deltalab::tlearn {

inline constexpr int64_t kMostCopies = 1'000;

struct Regime {
  backprop::Learning learning;
  uint32_t copies = 1;    // more than one is backpropagation through time
  float bias_offset = 0;  // the middle of the output nodes' starting biases
  GeneratorKind generator = GeneratorKind::kWindows;
};

class Simulator {
 public:
  // Options that do not suit the network are an InputError.
  Simulator(Configuration configuration, const Regime& regime);

  const Configuration& configuration() const { return configuration_; }
  const backprop::Graph& graph() const { return configuration_.graph; }
  const Regime& regime() const { return regime_; }
  const backprop::Engine& engine() const { return *engine_; }

  // The same network, in which these connections never change again, whatever their group or range.
  Simulator with_frozen(std::span<const uint32_t> connections) const;

  // The material as the engine must be given it.
  Material prepared(Material material) const;

  // Draws as tlearn does, so that its seeds give its weights.
  std::vector<float> random_weights(Generator& generator) const;
  void set_weights(backprop::Cohort& cohort, size_t member, std::span<const float> weights) const;
  // Nothing if any is not finite.
  std::optional<std::vector<float>> weights(const backprop::Cohort& cohort, size_t member) const;

 private:
  Configuration configuration_;
  Regime regime_;
  std::unique_ptr<backprop::Engine> engine_;
  std::vector<uint32_t> output_biases_;  // connections
  std::vector<uint32_t> pinned_;         // connections whose range is a single value
};

// What to tell a user who draws from more patterns than the generator can pick fairly, or nothing.
std::string sampling_warning(GeneratorKind generator, Order order, size_t patterns);

struct RunOptions {
  bool learn = false;
  bool record = false;  // activations
  Order order = Order::kSequential;
};

// Takes sweeps a batch at a time, and holds what the latest batch gave. Nodes start at 0.
class Run {
 public:
  // There is a generator for each member in use. All the arguments must outlive the run.
  Run(const Simulator& simulator, backprop::Cohort& cohort, const Material& prepared,
      std::span<Generator> generators, const RunOptions& options);

  // Goes on from where `other` is, with copies of its cohort and generators.
  Run(Run other, backprop::Cohort& cohort, std::span<Generator> generators);

  // Takes at most `most` sweeps, and some milliseconds' worth. Returns how many.
  size_t advance(int64_t most);
  int64_t done() const { return done_; }

  size_t batch_size() const { return batch_; }
  // The sum of the batch's errors.
  double batch_error(size_t member) const;
  // The first sweep of the batch whose error is not finite, counted from 1 through the run.
  std::optional<int64_t> diverged_at(size_t member) const;
  // `sweep` counts within the batch.
  uint32_t pattern(size_t sweep, size_t member) const { return order_[sweep * size_ + member]; }
  float activation(size_t sweep, uint32_t copy, uint32_t node, size_t member) const {
    return activations_[(sweep * all_nodes_ + copy * simulator_.graph().nodes() + node) * size_ +
                        member];
  }

 private:
  const Simulator& simulator_;
  backprop::Cohort* cohort_;
  const Material& material_;
  std::span<Generator> generators_;
  RunOptions options_;
  size_t size_;       // of the cohort
  size_t all_nodes_;  // of all copies
  std::vector<PatternOrder> orders_;
  int64_t done_ = 0;
  size_t batch_ = 0;
  std::vector<uint32_t> order_;
  std::vector<uint8_t> resets_;
  std::vector<float> errors_, activations_;
};

}  // namespace deltalab::tlearn
