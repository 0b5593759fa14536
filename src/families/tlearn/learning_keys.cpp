#include "families/tlearn/learning_keys.h"

#include "families/tlearn/files/weight_file.h"

namespace deltalab::tlearn {

std::vector<Parameter> learning_parameters(double rate, double momentum) {
  return {
      {.key = "model.learning_rate",
       .accepts = kNumber,
       .range = {0, 1e6},
       .fallback = rate,
       .help = "How much the weights change in response to each error. Raising it speeds up "
               "learning, but too high a rate makes learning unstable.",
       .label = "Learning rate"},
      {.key = "model.momentum",
       .accepts = kNumber,
       .range = {0, 1},
       .fallback = momentum,
       .help = "The proportion of each weight change that is carried over into the next one. "
               "Raising it speeds up learning while the changes keep the same direction, but can "
               "make it overshoot.",
       .label = "Momentum"},
      {.key = "model.rule",
       .choices = {"squared-error", "cross-entropy"},
       .fallback = "squared-error",
       .help = "The measure of error that learning tries to reduce. With \"squared-error\", an "
               "output that is confidently wrong learns very slowly, which \"cross-entropy\" "
               "avoids. Either way, the results report the square root of the squared error."},
      {.key = "model.update_every",
       .accepts = kInteger,
       .choices = {"pass"},
       .range = {1, kMostSweeps},
       .fallback = 1,
       .help = "How many presentations go by between changes to the weights: 1 means learning "
               "after every pattern. \"pass\" saves up the changes for as many presentations as "
               "there are patterns, which is batch learning unless the order is \"random\"."},
      {.key = "model.weight_limit",
       .accepts = kNumber,
       .range = {0, 1e6},
       .help = "How large the random starting weights may be: 0.5 draws them evenly from -0.5 to "
               "0.5. Raising it makes networks differ more at the start. If left out, it is the "
               "value in the network's .cf file, or else 1."},
      {.key = "model.bias_offset",
       .accepts = kNumber,
       .range = {-1e6, 1e6},
       .fallback = 0.0,
       .help = "The starting bias of the output nodes, give or take a random 0.1. A negative value "
               "makes the outputs start nearer to off, which suits targets that are mostly 0."},
      {.key = "model.generator",
       .choices = generator_names(),
       .fallback = "windows",
       .help = "Which random numbers set the starting weights and the order of patterns. To repeat "
               "an old tlearn run, choose its edition (Windows, xtlearn on Linux or macOS, or "
               "Unix), and participant 1 starts as tlearn did with the same seed. \"deltalab\" has "
               "better random numbers, which matters with more than about 3,000 patterns."},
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
