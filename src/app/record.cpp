#include "app/record.h"

#include <algorithm>

#include "app/output_folder.h"
#include "base/simd.h"
#include "base/version.h"
#include "experiment/families.h"
#include "experiment/sweep.h"
#include "lexicon/sources.h"
#include "naming/needed_words.h"

namespace deltalab {

namespace fs = std::filesystem;

namespace {

// So that one reading of word vectors serves every point.
WantedWords words_of_sweep(Settings experiment, Inputs& inputs, const Monitor& monitor) {
  const Sweep sweep(experiment.entry("sweep"));
  const std::vector<std::string> swept = sweep.keys();
  experiment.erase_entry("sweep");
  WantedWords wanted;
  const auto bears_on_words = [](const std::string& key) {
    return key.starts_with("vocabulary") || key.starts_with("procedure") ||
           key.starts_with("phases");
  };
  if (std::none_of(swept.begin(), swept.end(), bears_on_words)) return wanted;
  for (int64_t point = 0; point < sweep.points(); ++point) {
    monitor.throw_if_cancelled();
    try {
      Settings written = experiment;
      sweep.apply(point, written);
      const Parameters parameters(std::move(written), family_of(nullptr).parameters, swept);
      wanted.add(naming::needed_words(parameters, inputs));
      wanted.add(words_in_keys(parameters, inputs));
    } catch (const InputError&) {
      continue;  // it is skipped, or reported, when its turn comes
    }
  }
  return wanted;
}

}  // namespace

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
  for (const auto& [name, checksum] : inputs.checksums()) {
    Settings& file = files.items.emplace_back();
    file.set("file", name);
    file.set("sha256", checksum);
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
  inputs.monitor = monitor;
  if (source.settings.entry("sweep") != nullptr)
    inputs.foresee = [experiment = with_relative_files(source), monitor](Inputs& own) {
      return words_of_sweep(experiment, own, monitor);
    };
  const Settings& record = source.record;
  const Settings* files = record.entry("inputs");
  if (files == nullptr) return inputs;
  for (const Settings& file : files->items) {
    Settings name(recorded(file, "file"));
    name.where = record.where;
    if (!inputs.exists(name))
      reject(record.where, "the input '{}' is not in '{}' any more; say where it is with --inputs",
             name.text, source.folder.lexically_normal().string());
    inputs.expect(name.text, recorded(file, "sha256"), record.where);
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
