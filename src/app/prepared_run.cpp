#include "app/prepared_run.h"

#include <random>

#include "base/simd.h"
#include "base/version.h"
#include "formats/files.h"
#include "formats/json.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

std::string recorded(const Settings& record, const char* key) {
  const Settings* value = record.entry(key);
  return value != nullptr ? value->text : "";
}

}  // namespace

Settings with_seed(Settings settings, int64_t spare_seed) {
  if (settings.entry("seed") == nullptr) settings.set("seed", spare_seed);
  return settings;
}

FileInputs checked_inputs(const ExperimentSource& source, const Monitor& monitor) {
  FileInputs inputs(source.folder, source.supplied);
  const Settings& record = source.record;
  const Settings* files = record.entry("inputs");
  if (files == nullptr) return inputs;
  for (const Settings& file : files->items) {
    Settings name(recorded(file, "file"));
    name.where = record.where;
    if (!inputs.exists(name))
      reject(record.where, "the input '{}' is not in '{}' any more; say where it is with --inputs",
             name.text, source.folder.lexically_normal().string());
    if (sha256(*inputs.bytes(name)) != recorded(file, "sha256"))
      reject(record.where,
             "the input '{}' has changed since this run, so the result cannot be "
             "rebuilt. To use the file as it is now, run the experiment file",
             name.text);
  }
  if (recorded(record, "arithmetic") != arithmetic_class())
    monitor.warn(
        fmt::format("this run used {} arithmetic and this machine has {}, so the results "
                    "will agree statistically, not byte for byte",
                    recorded(record, "arithmetic"), arithmetic_class()));
  return inputs;
}

int64_t draw_seed() {
  std::random_device entropy;
  return static_cast<int64_t>((uint64_t{entropy()} << 21U ^ entropy()) % (uint64_t{1} << 53U));
}

PreparedRun::PreparedRun(const ExperimentSource& source, int64_t spare_seed, const Monitor& monitor)
    : folder_(source.folder.empty() ? "." : source.folder),
      seed_was_drawn_(source.settings.entry("seed") == nullptr),
      settings_(with_seed(with_relative_files(source), spare_seed)),
      inputs_(checked_inputs(source, monitor)),
      plan_(settings_, inputs_, monitor) {
  for (const std::string& note : plan_.outline().notes) monitor.note(note);
}

bool PreparedRun::verbatim() const {
  return plan_.outline().parameters.find("output.verbatim")->integer != 0;
}

Settings record_heading() {
  Settings record;
  record.set("format", 1);
  record.set("program", "deltalab");
  record.set("version", std::string(program_version()));
  return record;
}

Settings input_checksums(const FileInputs& inputs) {
  Settings files = Settings::list();
  for (const auto& [name, contents] : inputs.used()) {
    Settings& file = files.items.emplace_back();
    file.set("file", name);
    file.set("sha256", sha256(*contents));
  }
  return files;
}

void note_input_folder(Settings& record, const fs::path& input_folder,
                       const fs::path& result_folder) {
  for (const Settings& file : record.entry("inputs")->items)
    if (!recorded(file, "file").starts_with("builtin:")) {
      record.set(
          "input_folder",
          fs::relative(input_folder.empty() ? "." : input_folder, result_folder).generic_string());
      return;
    }
}

Settings PreparedRun::portable_record() const {
  Settings record = record_heading();
  record.set("arithmetic", arithmetic_class());
  record.set("seed", *settings_.entry("seed"));
  record.set("points", plan_.outline().points);
  record.set("points_skipped", plan_.outline().skipped);
  record.set("experiment", settings_);
  record.set("parameters", plan_.outline().parameters);
  record.set("inputs", input_checksums(inputs_));
  return record;
}

Settings PreparedRun::record(const fs::path& result_folder) const {
  Settings record = portable_record();
  note_input_folder(record, folder_, result_folder);
  return record;
}

std::string PreparedRun::fingerprint() const { return sha256(to_json(portable_record())); }

}  // namespace deltalab
