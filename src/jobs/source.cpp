#include "jobs/source.h"

#include "core/sweep.h"
#include "core/text.h"
#include "formats/json.h"
#include "formats/toml.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;
using Kind = Settings::Kind;

// Of the first model that declares it; null if none does.
const Parameter* declaration(std::string_view key, Families families) {
  for (const Family& family : families)
    for (const std::vector<Parameter>& declared : family.declared)
      if (const Parameter* found = find_parameter(declared, key)) return found;
  return nullptr;
}

// An entry such as phases.first has another section's keys, and may have whole sections too.
bool is_file_key(const std::string& key, std::span<const Parameter> declared) {
  const std::vector<std::string> parts = split(key, '.');
  const Parameter* table = parts.size() > 1 ? find_parameter(declared, parts[0]) : nullptr;
  std::string own = key;
  if (table != nullptr && !table->entries_like.empty())
    own = (parts.size() > 3 ? parts[parts.size() - 2] : table->entries_like) + "." + parts.back();
  const Parameter* found = find_parameter(declared, own);
  return found != nullptr && (found->accepts & kFile);
}

// `key` may lie under [sweep] or a rival, or in a table that takes another section's keys.
bool names_a_file(std::string key, Families families) {
  for (const std::string_view prefix : {"sweep.", "together."})
    if (key.starts_with(prefix)) key.erase(0, prefix.size());
  if (const size_t own = key.rfind(".vocabulary.");
      key.starts_with("fit.rivals.") && own != std::string::npos)
    key.erase(0, own + 1);
  for (const Family& family : families)
    for (const std::vector<Parameter>& declared : family.declared)
      if (is_file_key(key, declared)) return true;
  // A design's categories may become its experiment's vocabulary.categories.
  return key == "design.categories";
}

void make_files_relative(Settings& value, const std::string& key, const ExperimentSource& source) {
  for (Settings& item : value.items)
    make_files_relative(
        item, value.is(Kind::kList) ? key : key + (key.empty() ? "" : ".") + item.key, source);
  const fs::path file = value.text;
  if (!file.is_absolute() || !names_a_file(canonical_spelling(key), source.families)) return;
  const fs::path relative = source.system->relative(file.parent_path(), source.folder);
  // A name that leads nowhere stays as written, for the error message.
  if (!relative.empty() && source.system->exists(file.parent_path()))
    value.text = (relative / file.filename()).lexically_normal().generic_string();
}

// Sections that this leaves empty go too.
void erase_key(Settings& section, std::string_view path) {
  const size_t dot = path.find('.');
  for (Settings& entry : section.items)
    if (dot != std::string::npos && entry.key == path.substr(0, dot))
      erase_key(entry, path.substr(dot + 1));
  std::erase_if(section.items, [&](const Settings& entry) {
    return canonical_spelling(entry.key) == path.substr(0, dot) &&
           (dot == std::string::npos || (entry.is(Kind::kSection) && entry.items.empty()));
  });
}

// The keys stay whole and in order, since the order of a sweep's keys is that of its points.
void extend_sweep(Settings& experiment, const Settings& keys) {
  const Settings* earlier = experiment.entry("sweep");
  Settings sweep = earlier != nullptr ? *earlier : Settings::section();
  for (const Settings& entry : keys.items) {
    remove_from_sweep(sweep, canonical_spelling(entry.key));
    if (entry.given()) sweep.set_entry(entry.key, entry);
  }
  experiment.set_entry("sweep", std::move(sweep));
}

void override_tree(ExperimentSource& source, const std::string& key, const Settings& value) {
  if (value.is(Kind::kSection) && declaration(key, source.families) == nullptr &&
      !key.starts_with("sweep.")) {
    for (const Settings& entry : value.items) override_tree(source, key + "." + entry.key, entry);
    return;
  }
  override_setting(source, key, value);
  if (!value.given()) erase_key(source.settings, canonical_spelling(key));
}

ExperimentSource from_record(Settings record, const fs::path& folder) {
  const Settings* format = record.entry("format");
  const Settings* experiment = record.entry("experiment");
  if (format == nullptr || experiment == nullptr || !experiment->is(Kind::kSection))
    reject(record.where, "this is not the run.json of a deltalab result");
  if (format->label() != "1")
    reject(record.where,
           "this record has format {}, and this deltalab reads format 1; use a later "
           "version",
           format->label());
  const Settings* inputs = record.entry("input_folder");
  return {*experiment, folder / (inputs != nullptr ? inputs->text : ""), {}, std::move(record)};
}

// Newcomers give the file that they have, or the folder that `init` wrote.
void refuse_other_kinds(const fs::path& file, const System& system) {
  const std::string ending = lower_case(file.extension().string());
  if (ending == ".csv" || ending == ".tsv" || ending == ".xlsx")
    reject({file.string()},
           "this is a table, not an experiment file; `deltalab init` writes an experiment, "
           "which can then name the table");
  if (ending == ".cf")
    reject({file.string()},
           "this is a network, not an experiment file; train it with `deltalab tlearn`, or "
           "name it as model.project in the experiment that `deltalab init xor` writes");
  if (system.is_folder(file))
    reject({file.string()}, "this is a folder; name the experiment file in it, such as '{}'",
           (file / "experiment.toml").string());
}

}  // namespace

ExperimentSource load_experiment(const fs::path& file, const System& system) {
  refuse_other_kinds(file, system);
  ExperimentSource source = parse_experiment(system.open(file, {}).rest(), file);
  source.system = &system;
  return source;
}

ExperimentSource parse_experiment(std::string_view text, const fs::path& file) {
  if (lower_case(file.extension().string()) == ".json")
    return from_record(parse_json(text, file.string()), file.parent_path());
  Settings settings = parse_toml(text, file.string());
  if (settings.items.empty())
    reject({file.string()},
           "the file describes no experiment; `deltalab init` writes one to start from");
  return {std::move(settings), file.parent_path()};
}

void override_setting(ExperimentSource& source, const std::string& key, Settings value) {
  const std::string path = canonical_spelling(key);
  if (value.is(Kind::kText) && names_a_file(path, source.families) &&
      source.system->exists(value.text))
    value.text = source.system->absolute(value.text).string();

  constexpr std::string_view kSweep = "sweep.";
  const bool sweeps = path.starts_with(kSweep);
  std::string swept = sweeps ? path.substr(kSweep.size()) : path;
  std::erase(swept, '"');
  for (Settings& section : source.settings.items) {
    if (section.key == "sweep") remove_from_sweep(section, swept);
    for (Settings& entry : section.items)
      if (section.key + "." + canonical_spelling(entry.key) == path)
        entry.key = canonical_spelling(entry.key);
  }
  source.settings.set(sweeps ? std::string(kSweep) + swept : path, std::move(value));
}

std::pair<std::string, Settings> parse_assignment(const std::string& assignment) {
  const size_t equals = assignment.find('=');
  const SourcePosition where{"--set " + assignment};
  if (equals == 0 || equals == std::string::npos)
    reject(where, "expected KEY=VALUE, such as model.noise=0.1");
  std::string key = assignment.substr(0, equals);
  key.erase(key.find_last_not_of(' ') + 1);
  return {key, parse_value(assignment.substr(equals + 1), where)};
}

void apply_assignment(ExperimentSource& source, const std::string& assignment) {
  const auto [key, value] = parse_assignment(assignment);
  override_setting(source, key, value);
}

void override_settings(ExperimentSource& source, const Settings& changes) {
  const Settings* sweep = changes.entry("sweep");
  const bool extends_sweep = sweep != nullptr && sweep->is(Kind::kSection);
  for (const Settings& entry : changes.items)
    if (&entry != sweep || !extends_sweep) override_tree(source, entry.key, entry);
  // Last, because giving a key a value takes it out of the sweep.
  if (extends_sweep) extend_sweep(source.settings, *sweep);
}

Settings with_relative_files(const ExperimentSource& source) {
  Settings settings = source.settings;
  make_files_relative(settings, "", source);
  return settings;
}

Settings with_seed(Settings settings, const System& system, const Settings& spare) {
  if (settings.entry("seed") == nullptr)
    settings.set("seed", spare.given() ? spare : system.draw_seed());
  return settings;
}

Settings first_swept_seed(const Settings& experiment) {
  Settings point = Settings::section({{"seed", {}}});
  Sweep(experiment.entry("sweep")).apply(0, point);
  return *point.entry("seed");
}

}  // namespace deltalab
