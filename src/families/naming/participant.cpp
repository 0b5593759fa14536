#include "families/naming/participant.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace deltalab::naming {
namespace {

// Whether the first `count` blocks can be named at once: they are equally long, and short enough
// for all their noise to stay in the cache.
bool begin_alike(std::span<const Block> blocks, size_t count) {
  constexpr size_t kMostTrials = 200;
  if (count == 0 || blocks.size() < count || blocks[0].size() > kMostTrials) return false;
  return std::all_of(blocks.begin(), blocks.begin() + count,
                     [&](const Block& block) { return block.size() == blocks[0].size(); });
}

}  // namespace

std::vector<Parameter> training_parameters() {
  return {
      {.key = "training.until",
       .choices = {"accurate"},
       .help = "With \"accurate\", each speaker learns the vocabulary before the experiment until "
               "it gets through an epoch (one pass over all the words) without an error. If left "
               "out, Seip's models do this anyway unless you give training.epochs, and the "
               "oppenheim model trains for 100 epochs."},
      {.key = "training.max_epochs",
       .accepts = kInteger,
       .range = {1, 1e7},
       .fallback = 5000,
       .help =
           "The most epochs (passes over all the words) that a speaker gets when training until "
           "accurate. One that still makes errors by then is tested anyway, with a warning."},
      {.key = "training.epochs",
       .accepts = kInteger,
       .range = {0, 1e7},

       .help = "A fixed amount of training before the experiment, in epochs: passes over all the "
               "words. More epochs give more practised speakers. If left out, Seip's models train "
               "until accurate, and the oppenheim model trains for 100 epochs."},
      {.key = "training.frequency",
       .accepts = kText,
       .help =
           "The heading of a column of word frequencies, in the norms or another of your tables of "
           "words. Each epoch of training then shows the rarest word once, and a word that is "
           "three times as frequent three times. If left out, all words are practised equally."},
      {.key = "training.exclude_non_monotonic",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Whether the summaries leave out speakers whose accuracy in training stopped "
               "improving for 30 epochs before they knew all the words. Seip (2015) also discards "
               "networks that do not learn steadily. Their trials are still saved."},
  };
}

Training read_training(const ModelKind& kind, const Parameters& parameters,
                       const Vocabulary& vocabulary) {
  if (parameters.has("training.until") && parameters.is_explicit("training.epochs"))
    reject(parameters.where("training.epochs"),
           "training.epochs and training.until are alternatives; give only one");
  const bool until_accurate =
      parameters.has("training.until") || !parameters.has("training.epochs");
  const Settings* rule = parameters.find("model.rule");
  return {kind.configure({parameters, Stage::kTraining}), until_accurate,
          parameters.integer(until_accurate ? "training.max_epochs" : "training.epochs"),
          parameters.has("training.frequency") ? mapped(vocabulary.words, &Word::frequency)
                                               : std::vector<double>(),
          rule != nullptr ? rule->text : ""};
}

Participant::Participant(const Model& model, size_t word_count, uint64_t seed, int64_t number,
                         const Monitor& monitor)
    : training_noise_({seed, static_cast<uint64_t>(number), Purpose::kTrainingNoise}),
      test_noise_({seed, static_cast<uint64_t>(number), Purpose::kTestNoise}),
      monitor_(&monitor),
      model_(&model),
      speaker_(model.untrained()),
      trials_between_polls_(1 + static_cast<size_t>(2e8 / model.trial_cost())),
      training_order_({seed, static_cast<uint64_t>(number), Purpose::kTrainingOrder}),
      test_order_({seed, static_cast<uint64_t>(number), Purpose::kTestOrder}),
      epoch_words_(word_count),
      epoch_outcomes_(word_count) {
  std::iota(epoch_words_.begin(), epoch_words_.end(), 0);
}

Participant::Participant(const Participant& other)
    : training_noise_(other.training_noise_),
      test_noise_(other.test_noise_),
      monitor_(other.monitor_),
      model_(other.model_),
      speaker_(other.speaker_->copy()),
      trials_between_polls_(other.trials_between_polls_),
      training_order_(other.training_order_),
      test_order_(other.test_order_),
      epochs_dealt_(other.epochs_dealt_),
      epoch_words_(other.epoch_words_),
      epoch_outcomes_(other.epoch_outcomes_) {}

void Participant::restart(uint64_t seed, int64_t number) {
  const auto address = [&](Purpose purpose) {
    return StreamAddress{seed, static_cast<uint64_t>(number), purpose};
  };
  if (!speaker_->forget()) speaker_ = model_->untrained();
  training_order_ = Random(address(Purpose::kTrainingOrder));
  test_order_ = Random(address(Purpose::kTestOrder));
  training_noise_.restart(address(Purpose::kTrainingNoise));
  test_noise_.restart(address(Purpose::kTestNoise));
  epochs_dealt_ = 0;
  std::iota(epoch_words_.begin(), epoch_words_.end(), 0);
}

TrainingRecord Participant::train(const Training& training) {
  TrainingRecord record;
  record.accuracy.reserve(kStalledEpochs);
  float best = 0;
  int64_t epochs_since_best = 0;
  for (int64_t epoch = 0; epoch < training.epochs; ++epoch) {
    const float correct = run_epoch(training);
    record.accuracy.push_back(correct);
    epochs_since_best = correct > best ? 0 : epochs_since_best + 1;
    best = std::max(best, correct);
    record.converged = best == 1;
    if (!record.converged && epochs_since_best >= kStalledEpochs) record.monotonic = false;
    if (record.converged && training.until_accurate) break;
  }
  for (size_t i = 0; i < epoch_words_.size(); ++i)
    if (epoch_outcomes_[i].response != epoch_words_[i]) record.missed.push_back(epoch_words_[i]);
  sort_distinct(record.missed);
  return record;
}

void Participant::age(int64_t epochs, const Training& training) {
  if (epochs > 0) speaker_->clear_residual();
  for (int64_t epoch = 0; epoch < epochs; ++epoch) run_epoch(training);
}

void Participant::pause(double trials, const Dynamics& dynamics) {
  if (trials == 0) return;
  const FlushToZero flush;
  speaker_->pause(trials, dynamics);
}

void Participant::name(std::span<const int32_t> words, const Dynamics& dynamics,
                       std::span<Outcome> outcomes) {
  present(words, dynamics, test_noise_, outcomes);
}

void Participant::name_apart(const Schedule& schedule, const Dynamics& dynamics,
                             std::span<Outcome> outcomes) {
  const FlushToZero flush;
  const size_t at_once = speaker_->blocks_at_once(dynamics);
  for (std::span<const Block> left = schedule.blocks; !left.empty();) {
    const bool together = begin_alike(left, at_once);
    const size_t count = together ? at_once : 1;
    const size_t begin = left[0].begin;
    const auto words = std::span(schedule.words).subspan(begin, left[count - 1].end - begin);
    if (together) {
      monitor_->throw_if_cancelled();
      speaker_->name_apart(words, dynamics, test_noise_, outcomes.subspan(begin));
    } else {
      save(words);
      speaker_->clear_residual();
      name(words, dynamics, outcomes.subspan(begin));
      restore();
    }
    left = left.subspan(count);
  }
}

void Participant::restore() {
  if (saved_)
    speaker_ = saved_->copy();
  else
    speaker_->restore();
}

void Participant::deal_epoch(std::span<const double> showings) {
  epoch_words_.clear();
  for (int32_t word = 0; word < std::ssize(showings); ++word) {
    const auto due = [&](int64_t epochs) { return std::llround(epochs * showings[word]); };
    epoch_words_.insert(epoch_words_.end(),
                        std::max(1LL, due(epochs_dealt_ + 1) - due(epochs_dealt_)), word);
  }
  ++epochs_dealt_;
  epoch_outcomes_.resize(epoch_words_.size());
}

float Participant::run_epoch(const Training& training) {
  if (!training.showings.empty()) deal_epoch(training.showings);
  training_order_.shuffle(epoch_words_);
  present(epoch_words_, training.dynamics, training_noise_, epoch_outcomes_);
  size_t correct = 0;
  for (size_t i = 0; i < epoch_words_.size(); ++i)
    correct += epoch_outcomes_[i].response == epoch_words_[i];
  return static_cast<float>(correct) / epoch_words_.size();
}

void Participant::present(std::span<const int32_t> words, const Dynamics& dynamics,
                          NoiseStream& noise, std::span<Outcome> outcomes) {
  const FlushToZero flush;
  for (size_t done = 0; done < words.size(); done += trials_between_polls_) {
    monitor_->throw_if_cancelled();
    const size_t count = std::min(trials_between_polls_, words.size() - done);
    speaker_->name(words.subspan(done, count), dynamics, noise, outcomes.subspan(done, count));
  }
}

}  // namespace deltalab::naming
