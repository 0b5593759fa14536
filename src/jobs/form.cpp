#include "jobs/form.h"

#include "core/list_of.h"
#include "core/sweep.h"
#include "families/naming/design/materials.h"
#include "jobs/reference.h"

namespace deltalab {
namespace {

// The form must still be there to mend these mistakes in; checking the experiment reports them.
Settings at_first_point(Settings experiment) {
  try {
    Sweep(experiment.entry("sweep")).apply(0, experiment);
  } catch (const InputError&) {
    experiment.erase_entry("sweep");
  }
  return experiment;
}

const Family& family_or_first(const Settings& experiment, Families families) {
  try {
    return family_of(experiment, families);
  } catch (const InputError&) {
    return families[0];
  }
}

// A design sets its own defaults for most other keys, which a form would therefore show wrongly.
std::vector<Parameter> design_form_keys(std::span<const Parameter> naming_keys) {
  std::vector<Parameter> keys = design::design_parameters();
  for (const Parameter& key : naming_keys)
    if (key.key.starts_with("vocabulary.") || key.key == "procedure.kind") keys.push_back(key);
  return keys;
}

std::vector<Field> fields_of(const Settings& experiment, std::span<const Parameter> declared,
                             const Settings& as_written) {
  Settings accepted = Settings::section();
  Parameters parameters(accepted, declared);
  std::vector<Field> fields;
  // Conditions are on earlier keys, so each key can be judged in its turn.
  for (const Parameter& key : declared) {
    const bool applies = parameters.unmet_condition(key) == nullptr;
    if (!applies && as_written.find(key.key) == nullptr) continue;
    Field& field = fields.emplace_back(Field{key});
    field.key.fallback = applies ? parameters.default_of(key) : Settings();
    const Settings* value = experiment.find(key.key);
    // Under a sweep it may apply at another point.
    if (value == nullptr || (!applies && experiment.entry("sweep") != nullptr)) continue;
    try {
      Settings tried = accepted;
      tried.set(key.key, *value);
      parameters = Parameters(tried, declared);
      accepted = std::move(tried);
    } catch (const InputError& error) {
      field.mistake = error.cause();
    }
  }
  return fields;
}

}  // namespace

Form form_of(const ExperimentSource& source) {
  const Settings experiment = at_first_point(source.settings);
  const Family& family = family_or_first(experiment, source.families);
  const std::span<const Parameter> declared = family.keys_for(experiment);
  if (experiment.entry("design") == nullptr)
    return {&family, fields_of(experiment, declared, source.settings)};
  return {&family, fields_of(experiment, design_form_keys(declared), source.settings)};
}

Settings field_tree(const Field& field) {
  constexpr std::array kHolds{"other", "rows", "named lists", "data column"};
  Settings tree = key_tree(field.key);
  tree.set("values", field.key.describe_values());
  tree.set("holds", kHolds.at(static_cast<size_t>(field.key.holds)));
  tree.set("builtIn", list_of(field.key.built_in));
  tree.set("mistake", field.mistake);
  return tree;
}

}  // namespace deltalab
