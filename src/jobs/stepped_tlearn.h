// One network of a tlearn project, driven from outside.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "families/tlearn/participants.h"
#include "jobs/source.h"

namespace deltalab {

// It has the weights and random streams of the experiment's participant of the same number. A copy
// goes on by itself from the very same state. Not thread-safe.
//
// `keys` are as those of a phase, and replace the present phase's for one call.
class SteppedTlearn {
 public:
  // Untrained, and in the first phase.
  SteppedTlearn(const ExperimentSource& source, int64_t participant, const Monitor& monitor);
  SteppedTlearn(const SteppedTlearn& other);
  SteppedTlearn& operator=(const SteppedTlearn&) = delete;

  int64_t seed() const { return parameters_.integer("seed"); }
  int64_t sweeps() const { return sweeps_; }
  std::vector<std::string> phases() const;
  // Training starts afresh in another phase, as it does in a run.
  void enter_phase(const std::string& name, const Monitor& monitor);

  // As the last call of train, or the present phase, has it.
  const tlearn::Project& project() const { return *trained_; }
  const backprop::Graph& graph() const { return trained_->graph(); }
  // In the order of the graph's connections.
  std::vector<float> weights() const;

  // A row for each input and node: node, name and role.
  Table units() const;
  // A row for each connection: to, from and weight.
  Table connections() const;
  // The same with weights of 0, which is there even if the network has diverged.
  Table wiring() const;
  // What a lesion has cut stays 0.
  void set_weights(std::span<const double> weights);
  // The text of a .wts file.
  std::string weight_file() const;
  // The network then counts its sweeps on from the file's.
  void load_weight_file(const tlearn::SourceText& file, const Monitor& monitor);

  // Goes on from the last call if that had the same keys. Without `sweeps`, it takes as many as the
  // phase. Returns the error curve: sweep and error.
  Table train(std::optional<int64_t> sweeps, const Settings& keys, const Monitor& monitor);
  // Has later calls of train keep their activations, which costs a little time.
  void record_activations() { records_ = true; }
  // Its latest batch is of the latest call of train. Null if training has begun afresh since.
  const tlearn::Run* latest_run() const { return run_ ? &*run_ : nullptr; }
  // Returns what was lost, as in lesions.csv.
  Table lesion(const Settings& keys, const Monitor& monitor);
  // To the test of `phase`. It is an InputError if the network overflows in it.
  tlearn::Responses responses(const tlearn::Phase& phase, tlearn::Kept kept,
                              const Monitor& monitor) const;
  // The rows of trials.csv or of activations.csv.
  Table test(const std::string& table, const Settings& keys, const Monitor& monitor);

  struct Presentation {
    std::vector<double> activations;  // of the inputs and the nodes
    std::string response;             // empty without symbols
    double error = kMissing;
  };
  // One pattern, or a sequence, written as in a table's cells. With a `target` the network learns.
  // Returns the last sweep.
  Presentation present(const std::string& input, const std::optional<std::string>& target);
  // Zeroes the nodes before the next pattern that is presented.
  void reset() { resets_ = {true, true}; }

 private:
  using SharedProject = std::shared_ptr<const tlearn::Project>;

  // The project of one phase that the keys come to.
  SharedProject stage(const std::string& phase, const Settings& keys, const Monitor& monitor);
  void begin_training(SharedProject project, const std::vector<float>& weights);
  [[noreturn]] void reject_divergence() const;

  ExperimentSource source_;
  Parameters parameters_;
  std::string phase_;
  FileInputs::Readings readings_;
  std::vector<std::string> told_;                // notes and warnings
  std::map<std::string, SharedProject> stages_;  // some, by their phase and keys

  SharedProject trained_;
  tlearn::Learner learner_;  // but its weights are in the cohort
  std::shared_ptr<const tlearn::Simulator> simulator_;
  std::unique_ptr<backprop::Cohort> cohort_;
  std::optional<tlearn::Run> run_;
  double unlogged_error_ = 0;  // summed since the last whole point of the curve
  int64_t sweeps_ = 0;
  bool records_ = false;
  std::array<bool, 2> resets_{};  // [whether learning]
};

}  // namespace deltalab
