#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "app/source.h"
#include "experiment/plan.h"

namespace deltalab {

// Below 2^53, so that every JSON reader keeps it exactly.
int64_t draw_seed();

// The settings, with `spare_seed` if they have no seed.
Settings with_seed(Settings settings, int64_t spare_seed);
// An experiment with its inputs read and every sweep point validated. No work has started.
class PreparedRun {
 public:
  // `spare_seed` is used if the experiment has none. Notes about the inputs go to `monitor`. If
  // the source is a run.json whose inputs have changed since, that is an InputError.
  PreparedRun(const ExperimentSource& source, int64_t spare_seed, const Monitor& monitor);

  const Plan& plan() const { return plan_; }
  // With its seed, and with relative file names.
  const Settings& settings() const { return settings_; }
  const FileInputs& inputs() const { return inputs_; }
  bool seed_was_drawn() const { return seed_was_drawn_; }
  bool verbatim() const;

  // run.json, for a result in `result_folder`.
  Settings record(const std::filesystem::path& result_folder) const;
  // Equal for two runs just if their chunks may be mixed.
  std::string fingerprint() const;
  // As require_spared, for the experiment file and every file that it names.
  void require_inputs_spared(const std::filesystem::path& result_folder) const;

 private:
  Settings portable_record() const;

  std::filesystem::path folder_;
  bool seed_was_drawn_;
  Settings settings_;
  FileInputs inputs_;
  Plan plan_;
};

}  // namespace deltalab
