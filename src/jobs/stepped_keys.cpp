#include "jobs/stepped_keys.h"

namespace deltalab {

Parameters stepped_parameters(const ExperimentSource& source, std::string_view family,
                              int64_t participant) {
  const Settings& experiment = source.settings;
  const Settings* kind = experiment.find("model.kind");
  const Family& own = family_of(experiment, built_in_families());
  if (own.name != family)
    reject(kind != nullptr ? kind->where : experiment.where,
           "only {} networks can be stepped by this class, and {} is not one{}", family,
           kind != nullptr ? kind->to_toml() : "the default model.kind",
           own.name == "tlearn" ? "; use TlearnNetwork" : "");
  if (const Settings* sweep = experiment.entry("sweep"); sweep != nullptr && !sweep->items.empty())
    reject(sweep->where, "one network cannot be swept; take the sweep away, or set its keys");
  if (participant < 1)
    reject({}, "participants count from 1, so there is no number {}", participant);
  return {with_seed(experiment, *source.system), own.keys_for(experiment)};
}

}  // namespace deltalab
