#include "jobs/run.h"

#include "core/simd.h"
#include "formats/json.h"
#include "formats/sha256.h"
#include "jobs/record.h"
#include "page/run_page.h"

namespace deltalab {
namespace {

Settings seeded(const ExperimentSource& source, std::optional<int64_t> spare) {
  Settings settings = with_relative_files(source);
  if (settings.entry("seed") != nullptr) return settings;
  return with_seed(std::move(settings), *source.system,
                   spare ? *spare : first_swept_seed(source.settings));
}

Table overview_of(const RunSummary& run) {
  Table overview{.name = "overview"};
  if (run.swept.empty()) return overview;
  for (const auto* names : {&run.swept, &run.headline})
    for (const std::string& name : *names)
      overview.columns.push_back(find_table(run.tables, "summary")->require(name));
  return overview;
}

}  // namespace

PreparedRun::PreparedRun(const ExperimentSource& source, const Monitor& monitor,
                         std::optional<int64_t> spare_seed)
    : had_seed_(source.settings.entry("seed") != nullptr),
      experiment_{seeded(source, spare_seed),
                  source.folder,
                  source.supplied,
                  {},
                  source.system,
                  source.families},
      inputs_(checked_inputs(source, monitor)),
      plan_(experiment_.settings, source.families, inputs_, monitor) {
  for (const std::string& note : plan_.outline().notes) monitor.note(note);
}

std::optional<int64_t> PreparedRun::spare_seed() const {
  const Settings& seed = *experiment_.settings.entry("seed");
  if (had_seed_ || !seed.is(Settings::Kind::kInteger)) return {};  // a sweep may say 1.0
  return seed.integer;
}

Settings PreparedRun::record() const {
  Settings record = record_heading();
  record.set("arithmetic", arithmetic_class());
  record.set("seed", *experiment_.settings.entry("seed"));
  record.set("points", plan_.outline().points);
  record.set("points_skipped", plan_.outline().skipped);
  record.set("experiment", experiment_.settings);
  record.set("parameters", plan_.outline().parameters);
  record.set("inputs", input_checksums(inputs_));
  return record;
}

std::string PreparedRun::fingerprint() const {
  Settings known = record();
  known.set("version", "1.0.0");  // so that every version knows the work that earlier ones left
  return sha256(to_json(known));
}

Result PreparedRun::result(RunOutput output, const Monitor& monitor) const {
  const RunSummary& summary = output.summary;
  for (const std::string& warning : summary.warnings) monitor.warn(warning);
  Result result{.tables = std::move(output.tables),
                .findings = summary.findings,
                .page = run_page(summary),
                .record = record(),
                .record_file = "run.json",
                .experiment = experiment_,
                .inputs = files_read(experiment_, inputs_),
                .overview = overview_of(summary),
                .verbatim = verbatim()};
  if (const std::string note = last_phase_note(summary); !summary.swept.empty() && !note.empty())
    result.findings.push_back(note);
  add_methods(run_methods(summary), result);
  return result;
}

Job run_job(ExperimentSource source, const Monitor& monitor) {
  const PreparedRun run(source, monitor);
  const Execution usual;
  co_return co_await run_job(run, usual, monitor);
}

Job run_job(const PreparedRun& run, Execution execution, const Monitor& monitor) {
  RunOutput output = co_await run_in_memory(run.plan(), execution, monitor);
  co_return run.result(std::move(output), monitor);
}

}  // namespace deltalab
