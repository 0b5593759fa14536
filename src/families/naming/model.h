// How a naming model describes itself.
#pragma once

#include "core/family.h"
#include "families/naming/patterns.h"
#include "families/naming/speaker.h"

namespace deltalab::naming {

enum class Stage { kTraining, kTest };

// A model's keys as one stage sees them: "noise" is model.noise, or at test test.noise if given.
struct StageKeys {
  const Parameters& parameters;
  Stage stage;

  const Settings& operator[](const std::string& name) const;
};

// Declares model.NAME for each NAME of `keys`, and test.NAME to replace it after training.
std::vector<Parameter> with_test_keys(std::vector<Parameter> keys);

// The response of a model whose time is counted in `unit`, such as "boost".
Measure naming_time(const std::string& unit);

// None of these outlives the call of `make`.
struct ModelMaterials {
  const Parameters& parameters;
  Inputs& inputs;
  const Vocabulary& vocabulary;  // what is learnt
  const Patterns& patterns;
  std::span<const Dynamics> stages;  // all that its speakers will be given, unless inspectable
  bool inspectable;                  // they are stepped from outside, and their weights are read
};

struct ModelKind {
  ModelDescription about;
  Dynamics (*configure)(const StageKeys&);
  std::unique_ptr<const Model> (*make)(const ModelMaterials&);

  // The rest is optional.
  bool binary_inputs = false;  // otherwise each word's values are scaled to unit length
  // Throws an InputError if these dynamics cannot work on these patterns.
  void (*check)(const Dynamics&, const Patterns&) = nullptr;
  // As one phase sees the experiment. Rules for keys of [model] are about their use in training.
  std::vector<IdleRule> (*idle_keys)(const Parameters&) = nullptr;

  Patterns patterns(const Parameters& parameters, const Vocabulary& vocabulary) const {
    return input_patterns(vocabulary, binary_inputs, parameters["model.kind"]);
  }
  // The steps above, in order.
  std::unique_ptr<const Model> build(const Parameters& parameters, Inputs& inputs,
                                     const Vocabulary& vocabulary, std::span<const Dynamics> stages,
                                     bool inspectable = false) const;
};

// The first is the default.
const std::vector<ModelKind>& model_kinds();

}  // namespace deltalab::naming
