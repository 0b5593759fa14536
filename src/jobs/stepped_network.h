// One naming network, driven from outside, for procedures that deltalab does not have.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "families/naming/participant.h"
#include "families/naming/stimuli.h"
#include "jobs/source.h"
#include "lexicon/vocabulary.h"

namespace deltalab {

// It has the random streams of the experiment's participant of the same number. A copy goes on by
// itself from the same weights and streams. Not thread-safe.
class SteppedNetwork {
 public:
  // Untrained. An experiment without a procedure learns vocabulary.words, or else all words.
  SteppedNetwork(const ExperimentSource& source, int64_t participant, const Monitor& monitor);

  const Vocabulary& vocabulary() const;
  // The words of each phase of the procedure, if there is one.
  const std::vector<naming::Stimuli>& stimuli() const;
  const ModelDescription& model() const;
  int64_t seed() const;

  // Trains for `epochs`, or as the experiment says if that is not given. Returns the share of words
  // that were right in each epoch.
  std::vector<float> train(const Settings& epochs, const Monitor& monitor);
  // The words' indices in vocabulary().
  std::vector<int> find(std::span<const std::string> words) const;
  // Test trials. `test` holds keys of [test] that apply to these trials alone.
  std::vector<naming::Outcome> name(std::span<const int> words, const Settings& test,
                                    const Monitor& monitor);
  // One test trial on a value for each feature. Without a word, nothing is learnt.
  naming::Outcome name_input(std::span<const double> input, std::optional<int> word,
                             const Settings& test);
  // `trials` is as procedure.pause.
  void pause(const Settings& trials, const Settings& test);
  void clear_residual() { participant_.speaker().clear_residual(); }

  // Words by features, row after row.
  std::vector<double> weights();
  // None of the new weights fades.
  void set_weights(std::vector<double> weights);
  std::vector<double> inputs() const;
  // What each word receives from one word's picture. Empty if the model shows no weights.
  std::vector<double> net_inputs(int picture);

 private:
  struct Setup;

  // The experiment's parameters with `changes` made in `section`.
  Parameters changed(const std::string& section, const Settings& changes) const;

  naming::Dynamics test_dynamics(const Settings& test) const;
  // Moves all that the network holds into the model's plain twin, if it is not there yet.
  naming::EditableSpeaker& editable();

  std::shared_ptr<const Setup> setup_;
  std::shared_ptr<const naming::Model> plain_model_;  // null until it is needed
  naming::Participant participant_;
};

}  // namespace deltalab
