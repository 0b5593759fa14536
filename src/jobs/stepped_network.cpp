#include "jobs/stepped_network.h"

#include <cmath>
#include "core/memory.h"
#include "families/naming/family.h"
#include "families/naming/forgetting.h"
#include "families/naming/learned_words.h"
#include "families/naming/model.h"
#include "families/naming/stimuli.h"
#include "jobs/record.h"
#include "jobs/stepped_keys.h"
#include "lexicon/sources.h"

namespace deltalab {
namespace {

naming::LearnedWords words_to_learn(const Parameters& parameters, Inputs& inputs) {
  Settings written = parameters.written();
  if (written.entry("procedure") != nullptr || written.entry("phases") != nullptr)
    return naming::learned_words(parameters, inputs);
  if (parameters["vocabulary.words"].text == "used") written.set("vocabulary.words", "all");
  const Parameters with_words = parameters.rewritten(written);
  const auto source = load_vocabulary(with_words, inputs, [] { return WantedWords(); });
  return naming::learn_words(with_words, *source, {}, [](WordColumn& /*column*/) {}, inputs);
}

naming::LearnedWords read_vocabulary(const Parameters& parameters, Inputs& inputs,
                                     const Monitor& monitor) {
  naming::LearnedWords learned = words_to_learn(parameters, inputs);
  for (const std::string& note : inputs.notes()) monitor.note(note);
  for (const std::string& warning : inputs.warnings()) monitor.warn(warning);
  learned.vocabulary.source = "the words that this network learns";
  return learned;
}

void require_numbers(std::span<const double> values, size_t count, const char* what) {
  if (values.size() != count)
    reject({}, "{} must have {}, not {}", what, counted(count, "number"), values.size());
  if (!std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); }))
    reject({}, "{} must have no missing or infinite values", what);
}

size_t checked_cells(const Vocabulary& vocabulary) {
  const size_t cells = vocabulary.words.size() * vocabulary.features.size();
  require_memory(sizeof(double) * cells, {}, "an array of words by features");
  return cells;
}

}  // namespace

// What all copies of a network share.
struct SteppedNetwork::Setup {
  Setup(const ExperimentSource& source, int64_t participant, FileInputs inputs,
        const Monitor& monitor)
      : parameters(stepped_parameters(source, "naming", participant)),
        kind(kind_of(parameters, naming::model_kinds())),
        words(read_vocabulary(parameters, inputs, monitor)),
        index(vocabulary),
        patterns(kind.patterns(parameters, vocabulary)),
        training(naming::read_training(kind, parameters, vocabulary)),
        test(kind.configure({parameters, naming::Stage::kTest})),
        model(kind.build(parameters, inputs, vocabulary, {{training.dynamics, test}}, true)) {}

  Parameters parameters;
  const naming::ModelKind& kind;
  naming::LearnedWords words;
  const Vocabulary& vocabulary = words.vocabulary;
  WordIndex index;
  naming::Patterns patterns;
  naming::Training training;
  naming::Dynamics test;
  std::unique_ptr<const naming::Model> model;
};

SteppedNetwork::SteppedNetwork(const ExperimentSource& source, int64_t participant,
                               const Monitor& monitor)
    : setup_(std::make_shared<const Setup>(source, participant, checked_inputs(source, monitor),
                                           monitor)),
      participant_(*setup_->model, vocabulary().words.size(), seed(), participant, monitor) {}

const Vocabulary& SteppedNetwork::vocabulary() const { return setup_->vocabulary; }

const std::vector<naming::Stimuli>& SteppedNetwork::stimuli() const { return setup_->words.phases; }

const ModelDescription& SteppedNetwork::model() const { return setup_->kind.about; }

int64_t SteppedNetwork::seed() const { return setup_->parameters.integer("seed"); }

Parameters SteppedNetwork::changed(const std::string& section, const Settings& changes) const {
  ExperimentSource experiment{setup_->parameters.written()};
  Settings tree;
  tree.set(section, changes);
  override_settings(experiment, tree);
  return setup_->parameters.rewritten(std::move(experiment.settings));
}

std::vector<float> SteppedNetwork::train(const Settings& epochs, const Monitor& monitor) {
  naming::Training training = setup_->training;
  if (epochs.given()) {
    training.until_accurate = false;
    training.epochs = changed("training.epochs", epochs).integer("training.epochs");
  }
  participant_.report_to(monitor);
  clear_residual();
  naming::TrainingRecord record = participant_.train(training);
  clear_residual();
  if (training.until_accurate && !record.converged)
    monitor.warn(fmt::format("the network still misnames {} after {}",
                             counted(record.missed.size(), "word"),
                             counted(training.epochs, "epoch")));
  return std::move(record.accuracy);
}

std::vector<int> SteppedNetwork::find(std::span<const std::string> words) const {
  std::vector<int> found;
  found.reserve(words.size());
  for (const std::string& word : words) {
    const std::optional<int> known = setup_->index.find(word);
    // find_words is slow, and is here for its error message.
    const Mention mention{word};
    found.push_back(known ? *known : find_words(vocabulary(), {&mention, 1})[0]);
  }
  return found;
}

naming::Dynamics SteppedNetwork::test_dynamics(const Settings& test) const {
  if (test.items.empty()) return setup_->test;
  naming::Dynamics dynamics = setup_->kind.configure({changed("test", test), naming::Stage::kTest});
  if (setup_->kind.check != nullptr) setup_->kind.check(dynamics, setup_->patterns);
  return dynamics;
}

naming::EditableSpeaker& SteppedNetwork::editable() {
  if (auto* speaker = dynamic_cast<naming::EditableSpeaker*>(&participant_.speaker()))
    return *speaker;
  FileInputs no_files;
  plain_model_ =
      setup_->kind.build(changed("model.engine", "plain"), no_files, vocabulary(), {}, true);
  const naming::Memory memory = participant_.speaker().memory();
  participant_.replace_speaker(plain_model_->untrained());
  auto& speaker = dynamic_cast<naming::EditableSpeaker&>(participant_.speaker());
  speaker.set_memory(memory);
  return speaker;
}

naming::Outcome SteppedNetwork::name_input(std::span<const double> input, std::optional<int> word,
                                           const Settings& test) {
  require_numbers(input, vocabulary().features.size(), "an input");
  const naming::Dynamics dynamics = test_dynamics(test);
  const FlushToZero flush;
  return editable().name_input(input, word, dynamics, participant_.test_noise());
}

void SteppedNetwork::pause(const Settings& trials, const Settings& test) {
  constexpr const char* kKey = "procedure.pause";
  if (!trials.given()) reject({}, "a pause must be a number of trials, or \"long\"");
  participant_.pause(naming::read_pause(changed(kKey, trials), kKey), test_dynamics(test));
}

void SteppedNetwork::set_weights(std::vector<double> weights) {
  require_numbers(weights, checked_cells(vocabulary()), "the weights");
  naming::EditableSpeaker& speaker = editable();
  speaker.set_memory({.weights = std::move(weights), .residual = speaker.memory().residual});
}

std::vector<naming::Outcome> SteppedNetwork::name(std::span<const int> words, const Settings& test,
                                                  const Monitor& monitor) {
  const naming::Dynamics dynamics = test_dynamics(test);
  std::vector<naming::Outcome> outcomes(words.size());
  participant_.report_to(monitor);
  participant_.name(words, dynamics, outcomes);
  return outcomes;
}

std::vector<double> SteppedNetwork::weights() {
  checked_cells(vocabulary());
  return participant_.speaker().memory().weights;
}

std::vector<double> SteppedNetwork::net_inputs(int picture) {
  const std::vector<double> all = weights();
  const naming::Patterns& patterns = setup_->patterns;
  std::vector<double> sums(all.size() / patterns.features);
  for (size_t word = 0; word < sums.size(); ++word)
    for (const auto& [feature, value] : patterns.words[picture])
      sums[word] += all[word * patterns.features + feature] * value;
  return sums;
}

std::vector<double> SteppedNetwork::inputs() const {
  const naming::Patterns& patterns = setup_->patterns;
  std::vector<double> cells(checked_cells(vocabulary()));
  for (size_t word = 0; word < patterns.words.size(); ++word)
    for (const auto& [feature, value] : patterns.words[word])
      cells[word * patterns.features + feature] = value;
  return cells;
}

}  // namespace deltalab
