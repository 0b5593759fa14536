#include "families/tlearn/learning_keys.h"

#include "families/tlearn/files/weight_file.h"

namespace deltalab::tlearn {

std::vector<Parameter> learning_parameters(double rate, double momentum) {
  return {
      {.key = "model.learning_rate",
       .accepts = kNumber,
       .range = {0, 1e6},
       .fallback = rate,
       .help = "What the gradient is multiplied by to give a weight's step.",
       .label = "Learning rate"},
      {.key = "model.momentum",
       .accepts = kNumber,
       .range = {0, 1},
       .fallback = momentum,
       .help = "The share of a weight's last step that is added to its next.",
       .label = "Momentum"},
      {.key = "model.rule",
       .choices = {"squared-error", "cross-entropy"},
       .fallback = "squared-error",
       .help = "The error that learning reduces. With cross-entropy, an output's error is not "
               "multiplied by its slope. Errors are reported as the root of the squared error "
               "either way."},
      {.key = "model.update_every",
       .accepts = kInteger,
       .choices = {"pass"},
       .range = {1, kMostSweeps},
       .fallback = 1,
       .help = "Presentations over which gradients are summed before the weights change. \"pass\" "
               "is as many as there are training patterns: in sequential order, batch learning."},
      {.key = "model.weight_limit",
       .accepts = kNumber,
       .range = {0, 1e6},
       .help = "Starting weights are uniform within plus or minus this. Unset: what the .cf file "
               "says, or 1."},
      {.key = "model.bias_offset",
       .accepts = kNumber,
       .range = {-1e6, 1e6},
       .fallback = 0.0,
       .help = "The output nodes' biases start within 0.1 of this."},
      {.key = "model.generator",
       .choices = generator_names(),
       .fallback = "windows",
       .help =
           "Whose random numbers give the starting weights and the order: those of Windows "
           "tlearn, of xtlearn on Linux or on macOS, of the Unix command-line tlearn, or "
           "deltalab's better ones. Participant 1 is the network that tlearn gives for `seed`."},
  };
}

Regime read_regime(const Parameters& parameters, size_t patterns) {
  const Settings& update_every = parameters["model.update_every"];
  return {.learning = {.rate = static_cast<float>(parameters.number("model.learning_rate")),
                       .momentum = static_cast<float>(parameters.number("model.momentum")),
                       .update_every = update_every.is_number() ? update_every.integer
                                                                : static_cast<int64_t>(patterns),
                       .cross_entropy = parameters.text("model.rule") == "cross-entropy"},
          .bias_offset = static_cast<float>(parameters.number("model.bias_offset")),
          .generator = parameters.choice<GeneratorKind>("model.generator")};
}

IdleRule idle_without_learning_rate(const Parameters& parameters) {
  return {parameters.number("model.learning_rate") == 0,
          {"model.learning_rate", "model.momentum", "model.rule", "model.update_every"},
          "a learning rate of 0 means that nothing is learnt"};
}

std::shared_ptr<const std::string> tlearn_file(const Settings& file, Inputs& inputs) {
  if (!file.table)
    refuse_misnamed(file.text, file.where,
                    [&](const std::string& name) { return inputs.exists(name); });
  return inputs.bytes(file);
}

Configuration read_configuration(const Settings& file, const Parameters& parameters,
                                 Inputs& inputs) {
  std::vector<std::string> notes;
  Configuration configuration = parse_configuration({file.text, *tlearn_file(file, inputs)}, notes);
  for (const std::string& note : notes) inputs.note(note);
  for (const std::string& warning : configuration.warnings) inputs.warn(warning);
  if (parameters.has("model.weight_limit"))
    configuration.weight_limit = static_cast<float>(parameters.number("model.weight_limit"));
  return configuration;
}

}  // namespace deltalab::tlearn
