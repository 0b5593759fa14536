#include "app/prepared_run.h"

#include <random>

#include "app/output_folder.h"
#include "app/record.h"
#include "base/simd.h"
#include "formats/files.h"
#include "formats/json.h"

namespace deltalab {
namespace fs = std::filesystem;

Settings with_seed(Settings settings, int64_t spare_seed) {
  if (settings.entry("seed") == nullptr) settings.set("seed", spare_seed);
  return settings;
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

void PreparedRun::require_inputs_spared(const fs::path& result_folder) const {
  require_spared(settings_.where.file, result_folder);
  for (const auto& [name, contents] : inputs_.used()) require_spared(folder_ / name, result_folder);
}

std::string PreparedRun::fingerprint() const {
  Settings record = portable_record();
  record.set("version", "1.0.0");  // so that every version knows the work that earlier ones left
  return sha256(to_json(record));
}

}  // namespace deltalab
