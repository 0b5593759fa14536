#include "app/stepped_network.h"

#include "app/prepared_run.h"
#include "app/record.h"
#include "base/memory.h"
#include "experiment/families.h"
#include "lexicon/sources.h"
#include "naming/family.h"
#include "naming/model.h"
#include "naming/stimuli.h"

namespace deltalab {
namespace {

Parameters naming_parameters(Settings experiment) {
  const Settings* kind = experiment.find("model.kind");
  const Family& family = family_of(kind);
  if (family.name != "naming")
    reject(kind->where, "only naming networks can be stepped, and {} is not one", kind->to_toml());
  if (const Settings* sweep = experiment.entry("sweep"); sweep != nullptr && !sweep->items.empty())
    reject(sweep->where, "one network cannot be swept; take the sweep away, or set its keys");
  return {with_seed(std::move(experiment), draw_seed()), family.parameters};
}

Vocabulary words_to_learn(const Parameters& parameters, Inputs& inputs) {
  Settings written = parameters.written();
  if (written.entry("procedure") != nullptr || written.entry("phases") != nullptr)
    return naming::learned_vocabulary(parameters, inputs);
  if (parameters["vocabulary.words"].text == "used") written.set("vocabulary.words", "all");
  const Parameters with_words(written, parameters.declared());
  return naming::choose_learned_words(
             with_words, *load_vocabulary(with_words, inputs, [] { return WantedWords(); }), {})
      .vocabulary;
}

Vocabulary read_vocabulary(const ExperimentSource& source, const Parameters& parameters,
                           const Monitor& monitor) {
  FileInputs inputs = checked_inputs(source, monitor);
  Vocabulary vocabulary = words_to_learn(parameters, inputs);
  for (const std::string& note : inputs.notes()) monitor.note(note);
  for (const std::string& warning : inputs.warnings()) monitor.warn(warning);
  vocabulary.source = "the words that this network learns";
  return vocabulary;
}

int64_t checked_number(int64_t participant) {
  if (participant < 1)
    reject({}, "participants count from 1, so there is no number {}", participant);
  return participant;
}

size_t checked_cells(const Vocabulary& vocabulary) {
  const size_t cells = vocabulary.words.size() * vocabulary.features.size();
  require_memory(sizeof(double) * cells, {}, "an array of words by features");
  return cells;
}

}  // namespace

// What all copies of a network share.
struct SteppedNetwork::Setup {
  Setup(const ExperimentSource& source, const Monitor& monitor)
      : parameters(naming_parameters(source.settings)),
        vocabulary(read_vocabulary(source, parameters, monitor)),
        index(vocabulary),
        patterns(naming::model_patterns(parameters, vocabulary)),
        training(naming::read_training(parameters)),
        test(naming::test_dynamics(parameters)),
        model(naming::make_model(parameters, vocabulary,
                                 {.residual = training.dynamics.residual > 0 || test.residual > 0,
                                  .inspectable = true})) {}

  Parameters parameters;
  Vocabulary vocabulary;
  WordIndex index;
  naming::Patterns patterns;
  naming::Training training;
  naming::Dynamics test;
  std::unique_ptr<const naming::Model> model;
};

SteppedNetwork::SteppedNetwork(const ExperimentSource& source, int64_t participant,
                               const Monitor& monitor)
    : setup_(std::make_shared<const Setup>(source, monitor)),
      participant_(*setup_->model, vocabulary().words.size(), seed(), checked_number(participant),
                   monitor) {}

const Vocabulary& SteppedNetwork::vocabulary() const { return setup_->vocabulary; }

int64_t SteppedNetwork::seed() const { return setup_->parameters.integer("seed"); }

Parameters SteppedNetwork::changed(const std::string& section, const Settings& changes) const {
  ExperimentSource experiment{setup_->parameters.written()};
  Settings tree;
  tree.set(section, changes);
  override_settings(experiment, tree);
  return {std::move(experiment.settings), setup_->parameters.declared()};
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
    found.push_back(known ? *known : find_words(vocabulary(), {{Mention{word}}})[0]);
  }
  return found;
}

std::vector<naming::Outcome> SteppedNetwork::name(std::span<const int> words, const Settings& test,
                                                  const Monitor& monitor) {
  naming::Dynamics dynamics = setup_->test;
  if (!test.items.empty()) {
    dynamics = naming::test_dynamics(changed("test", test));
    if (dynamics.residual > 0)
      naming::require_no_negative_values(setup_->patterns, "residual activation");
  }
  std::vector<naming::Outcome> outcomes(words.size());
  participant_.report_to(monitor);
  participant_.name(words, dynamics, outcomes);
  return outcomes;
}

std::vector<double> SteppedNetwork::weights() {
  checked_cells(vocabulary());
  return participant_.network().weights();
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
