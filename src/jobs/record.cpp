#include "jobs/record.h"

#include <algorithm>

#include "core/experiment.h"
#include "core/simd.h"
#include "core/version.h"
#include "core/word_vectors.h"

namespace deltalab {

namespace fs = std::filesystem;

namespace {

// So that one reading of word vectors serves every point.
WantedWords words_of_sweep(const Experiment& experiment, Inputs& inputs, const Monitor& monitor) {
  const Sweep& sweep = experiment.sweep();
  const std::vector<std::string> swept = sweep.keys();
  const auto needed_words = experiment.family().needed_words;
  WantedWords wanted;
  const auto bears_on_words = [](const std::string& key) {
    return key.starts_with("vocabulary") || key.starts_with("procedure") ||
           key.starts_with("phases");
  };
  if (needed_words == nullptr || std::none_of(swept.begin(), swept.end(), bears_on_words))
    return wanted;
  for (int64_t point = 0; point < sweep.points(); ++point) {
    monitor.throw_if_cancelled();
    try {
      wanted.add(needed_words(experiment.at(point), inputs));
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

void note_input_folder(Settings& record, const ExperimentSource& source,
                       const fs::path& result_folder) {
  const std::vector<Settings>& files = record.entry("inputs")->items;
  const auto is_built_in = [](const Settings& file) {
    return recorded(file, "file").starts_with("builtin:");
  };
  if (std::all_of(files.begin(), files.end(), is_built_in)) return;
  const fs::path way = source.system->relative(source.folder, result_folder);
  // On Windows, no relative name leads to another drive.
  record.set("input_folder", way.empty() ? source.system->absolute(source.folder / ".").string()
                                         : way.generic_string());
}

FileInputs checked_inputs(const ExperimentSource& source, const Monitor& monitor) {
  FileInputs inputs(source.supplied, *source.system, source.folder);
  inputs.monitor = monitor;
  if (source.settings.entry("sweep") != nullptr)
    inputs.foresee = [experiment = with_relative_files(source), families = source.families,
                      monitor](Inputs& own) {
      return words_of_sweep({experiment, families}, own, monitor);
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

std::vector<fs::path> files_read(const ExperimentSource& source, const FileInputs& inputs) {
  std::vector<fs::path> files{source.settings.where.file};
  for (const auto& [name, contents] : inputs.used()) files.push_back(source.folder / name);
  return files;
}

}  // namespace deltalab
