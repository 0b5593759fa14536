#include "families/habituation/scoped_keys.h"

#include "core/text.h"

namespace deltalab::habituation {
namespace {

void require_table(const Settings& entry, const char* noun) {
  if (!entry.is(Settings::Kind::kSection))
    reject(entry.where, "the {0} '{1}' must be a table of keys, written [{0}s.{1}]", noun,
           entry.key);
  if (entry.key.empty()) reject(entry.where, "a {} needs a name", noun);
}

void check_phase(const Settings& phase) {
  require_table(phase, "phase");
  if (lower_case(phase.key) == "test")
    reject(phase.where,
           "a phase cannot be called 'test', since infants would learn from the test items. Every "
           "phase ends with a test, so none is needed");
  for (const Settings& entry : phase.items)
    if (is_one_of(entry.key, {"test", "model", "group_contrasts"}))
      reject(entry.where, "a phase of infants has no key '{}'{}", entry.key,
             entry.key == "test" ? "; test_with chooses its test items"
                                 : "; it takes the keys of [procedure] that describe one phase");
}

void erase_path(Settings& section, std::string_view path) {
  const size_t dot = path.find('.');
  if (dot == std::string::npos) section.erase_entry(path);
  for (Settings& entry : section.items)
    if (dot != std::string::npos && entry.key == path.substr(0, dot))
      erase_path(entry, path.substr(dot + 1));
}

IdleRule replaced_in_all(const Settings& scopes, const std::string& prefix, const char* noun) {
  IdleRule rule{!scopes.items.empty(), {}, fmt::format("every {} has its own", noun)};
  if (scopes.items.empty()) return rule;
  for (const auto& leaf : leaves_of(scopes.items[0]))
    if (std::all_of(scopes.items.begin(), scopes.items.end(),
                    [&](const Settings& scope) { return scope.find(leaf.first) != nullptr; }))
      rule.keys.push_back(prefix + leaf.first);
  return rule;
}

}  // namespace

std::vector<Parameter> scope_parameters() {
  return {{.key = "groups",
           .accepts = kSection,
           .help = "Named groups of infants, such as ages, each with the model, procedure or phase "
                   "settings in which it differs. For example, young.model.learning_rate = 0.05 "
                   "makes a group called young that learns slowly. The participants are shared out "
                   "among the groups."},
          {.key = "phases",
           .accepts = kSection,
           .help = "Named phases that the same infants go through in order, each a familiarisation "
                   "and a test with its own procedure settings. For example, home.presentations = "
                   "200 and lab.presentations = 40 give long experience at home before a short "
                   "study. If left out, there is one phase.",
           .entries_like = "procedure"}};
}

void overlay(Settings& written, const Settings& changes) {
  if (changes.entry("presentations") != nullptr) written.erase_entry("criterion");
  if (changes.entry("criterion") != nullptr) written.erase_entry("presentations");
  for (const Settings& change : changes.items) {
    const Settings* earlier = written.entry(change.key);
    const bool merges = earlier != nullptr && earlier->is(Settings::Kind::kSection) &&
                        change.is(Settings::Kind::kSection);
    Settings value = merges ? *earlier : change;
    if (merges) overlay(value, change);
    if (merges) value.where = change.where;
    written.set_entry(change.key, std::move(value));
  }
}

void erase_from_groups(Settings& written, const std::string& key) {
  for (Settings& section : written.items)
    for (Settings& group : section.items)
      if (section.key == "groups") erase_path(group, key);
}

Parameters group_parameters(const Parameters& experiment, const Settings& group) {
  require_table(group, "group");
  for (const Settings& entry : group.items)
    if (!is_one_of(entry.key, {"model", "procedure", "phases"}))
      reject(entry.where,
             "a group's keys begin with model, procedure or phases, as in model.width = 3, and "
             "'{}' does not",
             entry.key);
  for (const char* shared : {"model.kind", "procedure.group_contrasts"})
    if (const Settings* given = group.find(shared))
      reject(given->where, "{} must be the same for all groups", shared);
  if (const Settings* phases = group.entry("phases"))
    for (const Settings& phase : phases->items)
      if (experiment["phases"].entry(phase.key) == nullptr)
        reject(phase.where, "the experiment has no [phases.{}]; all groups have the same phases",
               phase.key);
  Settings written = experiment.written();
  overlay(written, group);
  std::vector<std::string> varying;
  for (const auto& [key, value] : leaves_of(group))
    if (const Parameter* own = find_parameter(experiment.declared(), key);
        own != nullptr && key.starts_with("model.") && experiment.unmet_condition(*own) == nullptr)
      varying = {"model.kind"};
  return experiment.rewritten(std::move(written), varying);
}

std::vector<PhaseParameters> phase_parameters(const Parameters& group) {
  constexpr size_t kMostPhases = 100;
  const Settings& declared = group["phases"];
  if (declared.items.size() > kMostPhases)
    reject(declared.where, "there may be at most {} phases", kMostPhases);
  std::vector<PhaseParameters> phases;
  for (const Settings& phase : declared.items) {
    check_phase(phase);
    Settings written = group.written();
    overlay(written, Settings::section({{"procedure", phase}}));
    phases.push_back({phase.key, group.rewritten(std::move(written))});
  }
  if (phases.empty()) phases.push_back({"", group});
  return phases;
}

std::vector<IdleRule> replaced_keys(const Parameters& experiment) {
  return {replaced_in_all(experiment["groups"], "", "group"),
          replaced_in_all(experiment["phases"], "procedure.", "phase")};
}

}  // namespace deltalab::habituation
