#include "families/tlearn/phase_keys.h"

#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/materials.h"

namespace deltalab::tlearn {
namespace {

// The rest of [model] says what the network is, which no phase can change.
std::vector<std::string> learning_keys() {
  return {"learning_rate", "momentum", "rule", "update_every", "teacher_forcing"};
}

// Files that go with the experiment's patterns do not fit a phase's own.
void drop_companions(Settings& section) {
  std::erase_if(section.items, [](const Settings& entry) {
    if (entry.key == "teach") return !is_among(target_rules(), entry.text);
    if (entry.key == "reset") return !entry.is(Settings::Kind::kBoolean);
    return entry.key == "labels" || entry.key == "only";
  });
}

void replace_keys(Settings& written, const std::string& name, const Settings& own) {
  const Settings* shared = written.entry(name);
  Settings section = shared != nullptr ? *shared : Settings::section();
  section.where = own.where;
  if (own.entry("data") != nullptr) drop_companions(section);
  for (const Settings& entry : own.items) section.set_entry(entry.key, entry);
  written.set_entry(name, std::move(section));
}

void check_phase_table(const Settings& table) {
  if (!table.is(Settings::Kind::kSection))
    reject(table.where, "a phase's {0} must be a table of keys, written {0} = {{ ... }}",
           table.key);
  for (const Settings& entry : table.items)
    if (table.key == "model" && !is_among(learning_keys(), entry.key))
      reject(entry.where, "a phase cannot have its own model.{}; of [model] it takes {}", entry.key,
             listed(learning_keys()));
}

}  // namespace

Parameter phases_parameter() {
  return {.key = "phases",
          .accepts = kSection,
          .help =
              "Named stages that the same networks go through in order, each with its own "
              "training, then any lesion, then a test. For example, early.sweeps = 500 and "
              "late.sweeps = 2000 make two stages, and late.model.learning_rate = 0.05 sets the "
              "rate for the second. If left out, there is one stage.",
          .entries_like = "training"};
}

std::string name_in_phase(const std::string& key) {
  constexpr std::string_view kPrefix = "training.";
  return key.starts_with(kPrefix) ? key.substr(kPrefix.size()) : key;
}

Parameters phase_parameters(const Parameters& experiment, const Settings& phase, bool is_last) {
  if (!phase.is(Settings::Kind::kSection))
    reject(phase.where, "the phase '{0}' must be a table of keys, written [phases.{0}]", phase.key);
  Settings written = experiment.written();
  if (!is_last) written.erase_entry("lesion");
  if (written.entry("lesion") != nullptr && phase.entry("lesion") != nullptr)
    reject(phase.entry("lesion")->where,
           "[lesion] comes after the last phase, which has a lesion of its own; keep one of them");
  Settings training = Settings::section().placed_at(phase.where);
  for (const Settings& entry : phase.items) {
    if (entry.key == "training" || is_among(learning_keys(), entry.key))
      reject(entry.where, "in a phase, write {}",
             entry.key == "training" ? "the keys of [training] alone, as in sweeps = 1000"
                                     : "model." + entry.key);
    if (is_one_of(entry.key, {"model", "test", "lesion"})) {
      check_phase_table(entry);
      replace_keys(written, entry.key, entry);
    } else {
      training.set_entry(entry.key, entry);
    }
  }
  replace_keys(written, "training", training);
  return experiment.rewritten(std::move(written));
}

std::vector<PhaseParameters> read_phases(const Parameters& experiment) {
  constexpr size_t kMostPhases = 100;
  const Settings& declared = experiment["phases"];
  if (declared.items.size() > kMostPhases)
    reject(declared.where, "there may be at most {} phases", kMostPhases);
  std::vector<PhaseParameters> phases;
  for (const Settings& phase : declared.items) {
    if (phase.key.empty()) reject(phase.where, "a phase needs a name");
    phases.push_back(
        {phase.key, phase_parameters(experiment, phase, &phase == &declared.items.back())});
  }
  if (phases.empty()) phases.push_back({"", experiment});
  return phases;
}

}  // namespace deltalab::tlearn
