#include "core/experiment.h"

namespace deltalab {
namespace {

// A file that only another family reads shows that model.kind was forgotten.
void refuse_files_of_other_families(const Settings& experiment, Families families) {
  for (const Family& family : families)
    for (const Parameter& parameter : family.declared[0])
      if (const Settings* given = experiment.find(parameter.key);
          given != nullptr && (parameter.accepts & kFile) &&
          find_parameter(families[0].declared[0], parameter.key) == nullptr)
        reject(given->where, "{} needs model.kind = {}", parameter.key,
               find_parameter(family.keys, "model.kind")->describe_values());
}

}  // namespace

Experiment::Experiment(Settings written, Families families)
    : written_(std::move(written)), sweep_(written_.entry("sweep")) {
  written_.erase_entry("sweep");
  const Settings first = written_at(0);
  if (first.find("model.kind") == nullptr) refuse_files_of_other_families(first, families);
  family_ = &family_of(first, families);
}

Settings Experiment::written_at(int64_t point) const {
  Settings written = written_;
  sweep_.apply(point, written);
  return written;
}

Parameters Experiment::at(int64_t point) const {
  Settings written = written_at(point);
  const std::span<const Parameter> declared = family_->keys_for(written);
  return {std::move(written), declared, sweep_.keys()};
}

const Parameter* Experiment::declaration(const std::string& key,
                                         std::span<const Parameter> declared) {
  for (const Parameter& parameter : declared)
    if (parameter.key == key || key.starts_with(parameter.key + ".")) return &parameter;
  return nullptr;
}

bool Experiment::takes(const std::string& key) const {
  for (int64_t point = 0; declares(key) && point < sweep_.points(); ++point) {
    const Settings written = written_at(point);
    const std::span<const Parameter> declared = family_->keys_for(written);
    std::vector<std::string> conditions;  // so that no key is refused for not applying
    for (const Parameter& parameter : declared) conditions.push_back(parameter.only_when.key);
    if (Parameters(written, declared, conditions).unmet_condition(*declaration(key, declared)) ==
        nullptr)
      return true;
  }
  return false;
}

}  // namespace deltalab
