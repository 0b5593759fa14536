#include "app/record.h"

#include "app/output_folder.h"
#include "base/simd.h"
#include "base/version.h"
#include "formats/files.h"

namespace deltalab {

namespace fs = std::filesystem;

std::string recorded(const Settings& record, const char* key) {
  const Settings* value = record.entry(key);
  return value != nullptr ? value->text : "";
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

void require_inputs_spared(const Settings& record, const fs::path& input_folder,
                           const fs::path& result_folder) {
  if (const Settings* experiment = record.entry("experiment"))
    require_spared(experiment->where.file, result_folder);
  for (const Settings& file : record.entry("inputs")->items)
    require_spared(input_folder / recorded(file, "file"), result_folder);
}

}  // namespace deltalab
