#include "app/source.h"

#include "base/text.h"
#include "experiment/families.h"
#include "experiment/sweep.h"
#include "formats/files.h"
#include "formats/json.h"
#include "formats/toml.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;
using Kind = Settings::Kind;

std::string_view last_part(std::string_view key) { return key.substr(key.rfind('.') + 1); }

// By the key's last part, so that it also holds under [sweep] and [phases].
bool names_a_file(std::string_view key) {
  for (const Family& family : families())
    for (const Parameter& parameter : family.parameters)
      if ((parameter.accepts & kFile) && last_part(parameter.key) == last_part(key)) return true;
  return false;
}

void make_files_relative(Settings& value, const std::string& key, const fs::path& folder) {
  for (Settings& item : value.items)
    make_files_relative(item, value.is(Kind::kList) ? key : item.key, folder);
  if (!value.is(Kind::kText) || !fs::path(value.text).is_absolute() || !names_a_file(key)) return;
  const fs::path file = value.text;
  std::error_code failure;
  const fs::path relative = fs::relative(file.parent_path(), folder, failure) / file.filename();
  // A name that leads nowhere stays as written, for the error message.
  if (!failure && fs::exists(file.parent_path(), failure)) value.text = relative.lexically_normal();
}

bool is_declared(std::string_view key) {
  for (const Family& family : families())
    for (const Parameter& parameter : family.parameters)
      if (parameter.key == key) return true;
  return false;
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
  if (value.is(Kind::kSection) && !is_declared(key) && !key.starts_with("sweep.")) {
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
void refuse_other_kinds(const fs::path& file) {
  const std::string ending = lower_case(file.extension().string());
  if (ending == ".csv" || ending == ".tsv" || ending == ".xlsx")
    reject({file},
           "this is a table, not an experiment file; `deltalab init` writes an experiment, "
           "which can then name the table");
  if (ending == ".cf")
    reject({file},
           "this is a network, not an experiment file; train it with `deltalab tlearn`, or "
           "name it as model.project in the experiment that `deltalab init xor` writes");
  if (std::error_code unknown; fs::is_directory(file, unknown))
    reject({file}, "this is a folder; name the experiment file in it, such as '{}'",
           (file / "experiment.toml").string());
}

}  // namespace

ExperimentSource load_experiment(const fs::path& file) {
  refuse_other_kinds(file);
  const std::string text = read_file(file);
  if (lower_case(file.extension().string()) == ".json")
    return from_record(parse_json(text, file), file.parent_path());
  Settings settings = parse_toml(text, file);
  if (settings.items.empty())
    reject({file}, "the file describes no experiment; `deltalab init` writes one to start from");
  return {std::move(settings), file.parent_path()};
}

void override_setting(ExperimentSource& source, const std::string& key, Settings value) {
  const std::string path = canonical_spelling(key);
  std::error_code unknown;
  if (value.is(Kind::kText) && names_a_file(path) && fs::exists(value.text, unknown))
    value.text = fs::absolute(value.text);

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
  make_files_relative(settings, "", source.folder.empty() ? "." : source.folder);
  return settings;
}

}  // namespace deltalab
