#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/monitor.h"
#include "core/noise.h"
#include "core/parameters.h"
#include "families/naming/model.h"
#include "families/naming/schedule.h"

namespace deltalab::naming {

// The [training] section.
struct Training {
  Dynamics dynamics;
  bool until_accurate = true;
  int64_t epochs = 0;  // the cap, if until_accurate
  // How often an epoch shows each word, on average; at least 1. Empty if each is shown once.
  std::vector<double> showings;
  std::string rule;  // model.rule, if the model has it, for advice to those whose training fails
};

std::vector<Parameter> training_parameters();
Training read_training(const ModelKind& kind, const Parameters& parameters,
                       const Vocabulary& vocabulary = {});

// Learning has stalled after so many epochs without a new best accuracy.
inline constexpr int64_t kStalledEpochs = 30;

struct TrainingRecord {
  std::vector<float> accuracy;  // of each epoch
  bool converged = false;       // some epoch had no error
  // No 30 epochs in a row went without a new best accuracy, before the first perfect one.
  bool monotonic = true;
  std::vector<int32_t> missed;  // the words that were wrong in the last epoch, in ascending order
};

// One simulated person: a speaker with its own random streams. `monitor` must outlive it.
class Participant {
 public:
  Participant(const Model& model, size_t word_count, uint64_t seed, int64_t number,
              const Monitor& monitor);
  Participant(const Participant& other);
  Participant& operator=(const Participant&) = delete;
  ~Participant() = default;

  // Becomes another, untrained participant of the same model.
  void restart(uint64_t seed, int64_t number);

  TrainingRecord train(const Training& training);
  // Further epochs over the whole vocabulary.
  void age(int64_t epochs, const Training& training);
  // As Speaker::pause.
  void pause(double trials, const Dynamics& dynamics);
  // Test trials, which go on from the present residual activation.
  void name(std::span<const int32_t> words, const Dynamics& dynamics, std::span<Outcome> outcomes);
  // Test trials in blocks that each start from the present weights, which stay as they are.
  void name_apart(const Schedule& schedule, const Dynamics& dynamics, std::span<Outcome> outcomes);

  // In place of the monitor that it was made or copied with.
  void report_to(const Monitor& monitor) { monitor_ = &monitor; }

  // As Speaker::save and restore, by way of a copy if there is no short cut.
  void save(std::span<const int32_t> words) {
    saved_ = speaker_->save(words) ? nullptr : speaker_->copy();
  }
  void restore();

  Speaker& speaker() { return *speaker_; }
  // `speaker` must be of a model for the same words.
  void replace_speaker(std::unique_ptr<Speaker> speaker) { speaker_ = std::move(speaker); }
  NoiseStream& test_noise() { return test_noise_; }
  // In no particular order, and some perhaps several times.
  std::span<const int32_t> all_words() const { return epoch_words_; }
  Random& test_order() { return test_order_; }

 private:
  // Shows every word in a fresh order, and returns the share of trials that were correct.
  float run_epoch(const Training& training);
  // Fills the epoch with each word as often as keeps its count so far nearest to its due.
  void deal_epoch(std::span<const double> showings);
  void present(std::span<const int32_t> words, const Dynamics& dynamics, NoiseStream& noise,
               std::span<Outcome> outcomes);

  NoiseStream training_noise_;
  NoiseStream test_noise_;
  const Monitor* monitor_;
  const Model* model_;
  std::unique_ptr<Speaker> speaker_;
  std::unique_ptr<Speaker> saved_;
  size_t trials_between_polls_;
  Random training_order_;
  Random test_order_;

  int64_t epochs_dealt_ = 0;
  std::vector<int32_t> epoch_words_;
  std::vector<Outcome> epoch_outcomes_;
};

}  // namespace deltalab::naming
