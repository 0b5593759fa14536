#include "families/naming/fit/fit.h"

#include "core/text.h"
#include "families/naming/data/responses.h"
#include "families/naming/idle_keys.h"

namespace deltalab::naming::fit {
namespace {

bool serves_only_runs(const std::string& key) {
  if (key.starts_with("procedure."))
    return !is_one_of(key, {"procedure.ageing", "procedure.familiarisation", "procedure.sets"});
  return is_one_of(key, {"participants", "output.trials"});
}

std::vector<IdleRule> idle_fit_keys(const ModelKind& kind, const Parameters& parameters) {
  Settings one_phase = parameters.written();
  one_phase.erase_entry("phases");
  std::vector<IdleRule> rules = idle_naming_keys(kind, parameters.rewritten(one_phase));
  rules.push_back({named_error_types(parameters) == std::array<bool, 3>{},
                   {"data.error"},
                   "there are no data.error_codes"});
  return rules;
}

}  // namespace

void report_unused_keys(const ModelKind& kind, const Parameters& parameters, Inputs& inputs) {
  for (const char* section : {"sweep", "phases"})
    if (parameters.has(section))
      inputs.note({}, "a fit passes over the experiment's [{}]", section);
  if (parameters.boolean("training.exclude_non_monotonic"))
    inputs.note("a fit keeps every network, whatever training.exclude_non_monotonic says");
  // One file serves `run` and `fit`, but what is typed after `fit` is meant for it.
  for (const Parameter& parameter : parameters.declared())
    if (serves_only_runs(parameter.key) && parameters.is_explicit(parameter.key) &&
        parameters.where(parameter.key).file.starts_with("--set"))
      inputs.warn({},
                  "{} has no effect, because a fit replays the data's trials on "
                  "fit.networks networks",
                  parameter.key);
  const auto is_given = [&](const std::string& key) {
    return parameters.is_explicit(key) && !serves_only_runs(key) &&
           key != "training.exclude_non_monotonic";
  };
  for (const std::string& warning : idle_warnings(idle_fit_keys(kind, parameters), is_given))
    inputs.warn(warning);
}

}  // namespace deltalab::naming::fit
