// An experiment as the user gave it, before it is validated.
#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "jobs/families.h"
#include "jobs/file_inputs.h"

namespace deltalab {

struct ExperimentSource {
  Settings settings;
  std::filesystem::path folder;   // which its files' names are relative to
  FileInputs::Contents supplied;  // files that need not be on disk
  Settings record;                // the run.json that it came from, if it did
  const System* system = &kNoSystem;
  Families families = built_in_families();
};

// An experiment file, or the run.json of an earlier result.
ExperimentSource load_experiment(const std::filesystem::path& file, const System& system);
// The same from the file's text.
ExperimentSource parse_experiment(std::string_view text, const std::filesystem::path& file);

// Gives `key` a value, in place of any that it has or is swept over. A file is looked for in the
// current folder first.
void override_setting(ExperimentSource& source, const std::string& key, Settings value);

// The key and value of --set's "KEY=VALUE".
std::pair<std::string, Settings> parse_assignment(const std::string& assignment);
void apply_assignment(ExperimentSource& source, const std::string& assignment);

// As override_setting, for every key in the tree `changes`, whose names may have dots. A value of
// Kind::kNone takes its key away.
void override_settings(ExperimentSource& source, const Settings& changes);

// The settings with every absolute file name made relative to the source's folder, so that
// results do not give away the machine's layout.
Settings with_relative_files(const ExperimentSource& source);

// The settings with a seed: their own, else `spare`, else a new one.
Settings with_seed(Settings settings, const System& system, const Settings& spare = {});
// Kind::kNone unless the seed is swept.
Settings first_swept_seed(const Settings& experiment);

}  // namespace deltalab
