#include "naming/model.h"

#include <algorithm>
#include <array>

#include "naming/models/feedforward.h"
#include "naming/models/plain.h"
#include "naming/models/spreading.h"

namespace deltalab::naming {
namespace {

struct ModelKind {
  const char* name;
  bool binary_inputs;  // otherwise each word's values are scaled to unit length
  std::unique_ptr<const Model> (*fast)(const Patterns&, ModelOptions);
  std::unique_ptr<const Model> (*plain)(const Patterns&, ModelOptions);
};

constexpr std::array kModelKinds{
    ModelKind{"seip-extended", false, feedforward_model, plain_feedforward_model},
    ModelKind{"seip-modified", false, spreading_model, plain_spreading_model},
    ModelKind{"oppenheim", true, feedforward_model, plain_feedforward_model},
};

const ModelKind& kind_of(const Parameters& parameters) {
  return *std::find_if(kModelKinds.begin(), kModelKinds.end(), [&](const ModelKind& kind) {
    return parameters.text("model.kind") == kind.name;
  });
}

std::vector<Parameter> dynamics_parameters() {
  const Condition oppenheim{"model.kind", {"oppenheim"}};
  return {
      {.key = "rule",
       .choices = {"squared-error", "cross-entropy"},
       .fallback = "squared-error",
       .help = "The learning rule. The papers use squared error; cross-entropy also learns large "
               "vocabularies."},
      {.key = "learning_rate",
       .accepts = kNumber,
       .range = {0, 1000},
       .fallback = 0.75,
       .help = "The size of each weight change."},
      {.key = "noise",
       .accepts = kNumber,
       .range = {0, 1000},
       .fallback = 0.03,
       .exceptions = {{oppenheim, 0.5}},
       .help = "The SD of the Gaussian noise in each word's net input. Oppenheim's value could "
               "not be checked against the paper."},
      {.key = "threshold",
       .accepts = kNumber,
       .range = {1e-6, 1e6},
       .fallback = 1.0,
       .help = "The lead over its rivals that a word must be boosted to."},
      {.key = "boost_rate",
       .accepts = kNumber,
       .range = {1, 1000, true},
       .fallback = 1.06,
       .exceptions = {{oppenheim, 1.01}},
       .help = "The factor by which one boost multiplies all activations."},
      {.key = "deadline",
       .accepts = kNumber,
       .choices = {"none"},
       .range = {0, 1e9, true},
       .fallback = "none",
       .exceptions = {{oppenheim, 100}},
       .help = "A response that needs more boosts than this is an omission."},
      {.key = "rivals",
       .accepts = kInteger,
       .choices = {"mean", "strongest", "none"},
       .range = {1, 1e6},
       .fallback = "mean",
       .help = "What the response competes with: the mean of all other words, the strongest, "
               "nothing, or the mean of this many strongest."},
      {.key = "residual",
       .accepts = kNumber,
       .range = {0, 1},
       .fallback = 0.0,
       .help = "The share of each feature's activation that lasts into the next trial."},
  };
}

int rival_count(const Settings& rivals) {
  if (rivals.is_number()) return static_cast<int>(rivals.integer);
  if (rivals.text == "mean") return kAllRivals;
  return rivals.text == "strongest" ? 1 : 0;
}

Dynamics read_dynamics(const Parameters& parameters, const std::string& section) {
  const auto value = [&](const char* key) -> const Settings& {
    const Settings& own = parameters[section + key];
    return own.given() ? own : parameters[std::string("model.") + key];
  };
  Dynamics dynamics{
      .rule = value("rule").text == "cross-entropy" ? Rule::kCrossEntropy : Rule::kSquaredError,
      .learning_rate = value("learning_rate").number,
      .noise = value("noise").number,
      .threshold = value("threshold").number,
      .boost_rate = value("boost_rate").number,
      .residual = value("residual").number,
      .rivals = rival_count(value("rivals"))};
  if (value("deadline").is_number()) dynamics.deadline = value("deadline").number;
  return dynamics;
}

}  // namespace

std::vector<Parameter> model_parameters() {
  std::vector<Parameter> declared{
      {.key = "model.kind", .fallback = "seip-extended", .help = "The network."},
      {.key = "model.engine",
       .choices = {"fast", "plain"},
       .fallback = "fast",
       .help = "\"plain\" runs the slow double-precision twin, to check a result."}};
  for (const ModelKind& kind : kModelKinds) declared[0].choices.emplace_back(kind.name);

  std::vector<Parameter> at_test{
      {.key = "test.learning",
       .choices = {"on", "off", "strengthen", "weaken"},
       .fallback = "on",
       .help = "Learning at test: all, none, only the named word's weights, or only its rivals'."}};
  for (Parameter parameter : dynamics_parameters()) {
    at_test.push_back({.key = "test." + parameter.key,
                       .accepts = parameter.accepts,
                       .choices = parameter.choices,
                       .range = parameter.range,
                       .help = fmt::format("Replaces model.{} after training.", parameter.key)});
    parameter.key = "model." + parameter.key;
    declared.push_back(parameter);
  }
  declare(declared, at_test);
  return declared;
}

Dynamics training_dynamics(const Parameters& parameters) {
  return read_dynamics(parameters, "model.");
}

Dynamics test_dynamics(const Parameters& parameters) {
  Dynamics dynamics = read_dynamics(parameters, "test.");
  const std::string& learning = parameters.text("test.learning");
  if (learning == "off") dynamics.learning = Learning::kOff;
  if (learning == "strengthen") dynamics.learning = Learning::kStrengthen;
  if (learning == "weaken") dynamics.learning = Learning::kWeaken;
  return dynamics;
}

Patterns model_patterns(const Parameters& parameters, const Vocabulary& vocabulary) {
  return input_patterns(vocabulary, kind_of(parameters).binary_inputs,
                        parameters.where("model.kind"));
}

std::unique_ptr<const Model> make_model(const Parameters& parameters, const Vocabulary& vocabulary,
                                        ModelOptions options) {
  const ModelKind& kind = kind_of(parameters);
  const Patterns patterns = model_patterns(parameters, vocabulary);
  if (options.residual) require_no_negative_values(patterns, "residual activation");
  return (parameters.text("model.engine") == "plain" ? kind.plain : kind.fast)(patterns, options);
}

}  // namespace deltalab::naming
