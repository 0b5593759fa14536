#include "families/naming/model.h"

namespace deltalab::naming {

const Settings& StageKeys::operator[](const std::string& name) const {
  const Settings* own = stage == Stage::kTest ? parameters.find("test." + name) : nullptr;
  return own != nullptr ? *own : parameters["model." + name];
}

std::vector<Parameter> with_test_keys(std::vector<Parameter> keys) {
  std::vector<Parameter> at_test;
  for (Parameter& parameter : keys) {
    at_test.push_back(
        {.key = "test." + parameter.key,
         .accepts = parameter.accepts,
         .choices = parameter.choices,
         .range = parameter.range,
         .help = fmt::format("The same as model.{0}, but only for the experiment itself, so that "
                             "training is unaffected. If left out, model.{0} applies to both.",
                             parameter.key),
         .search = parameter.search});
    parameter.key.insert(0, "model.");
  }
  declare(keys, at_test);
  return keys;
}

Measure naming_time(const std::string& unit) {
  return {unit + "s", "Naming time", fmt::format("Naming time ({}s)", unit), unit,
          "Naming times are averaged over correct responses only, and higher means slower."};
}

std::unique_ptr<const Model> ModelKind::build(const Parameters& parameters, Inputs& inputs,
                                              const Vocabulary& vocabulary,
                                              std::span<const Dynamics> stages,
                                              bool inspectable) const {
  const Patterns seen = patterns(parameters, vocabulary);
  for (const Dynamics& dynamics : stages)
    if (check != nullptr) check(dynamics, seen);
  return make({parameters, inputs, vocabulary, seen, stages, inspectable});
}

const std::vector<ModelKind>& model_kinds() {
  static const std::vector<ModelKind> kinds{
      DELTALAB_MODEL(seip_extended),
      DELTALAB_MODEL(seip_modified),
      DELTALAB_MODEL(oppenheim),
  };
  return kinds;
}

}  // namespace deltalab::naming
