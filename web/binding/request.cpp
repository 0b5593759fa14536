#include "request.h"

#include <algorithm>
#include <map>

#include "core/text.h"
#include "jobs/cluster.h"
#include "jobs/design.h"
#include "jobs/record.h"
#include "jobs/run.h"

namespace deltalab::web {
namespace {

// Callers in plain JavaScript have no compiler to tell them of a misspelt field.
void require_known_fields(const Settings& request) {
  const std::map<std::string, std::vector<std::string>> fields_of_job = {
      {"run", {"experiment", "set"}},
      {"fit", {"experiment", "set", "data", "free", "freeByGroup"}},
      {"design", {"experiment", "set"}},
      {"cluster", {"set"}},
      {"replicate", {"studies", "set", "norms", "data"}}};
  const std::string job = recorded(request, "job");
  if (!fields_of_job.contains(job))
    reject(request.where, "job must be run, fit, design, cluster or replicate, not '{}'", job);
  const std::vector<std::string>& known = fields_of_job.at(job);
  for (const Settings& field : request.items)
    if (field.key != "job" && std::find(known.begin(), known.end(), field.key) == known.end())
      reject(request.where, "the job {} takes {}, but not '{}'", job, listed(known), field.key);
}

Settings field_of(const Settings& request, const char* name) {
  const Settings* field = request.entry(name);
  return field != nullptr ? *field : Settings();
}

std::vector<std::string> texts_of(const Settings& request, const char* name) {
  const Settings list = field_of(request, name);
  if (list.given() && !list.is(Settings::Kind::kList))
    reject(request.where, "{} must be a list", name);
  return mapped(list.items, &Settings::text);
}

Settings changes_of(const Settings& request) {
  Settings changes = field_of(request, "set");
  if (changes.given() && !changes.is(Settings::Kind::kSection))
    reject(request.where, "set must be an object, such as {{ participants: 10 }}");
  return changes;
}

FitRequest fit_request(const Settings& request, const Monitor& monitor) {
  return {.data = field_of(request, "data"),
          .free = texts_of(request, "free"),
          .free_by_group = texts_of(request, "freeByGroup"),
          .on_understood = [&monitor](const std::vector<std::string>& sentences) {
            for (const std::string& sentence : sentences) monitor.note(sentence);
          }};
}

Job cluster_job(ExperimentSource source, const Monitor& monitor) {
  co_return cluster_vectors(source, monitor);
}

}  // namespace

ExperimentSource source_of(const Settings& request, const System& system) {
  ExperimentSource source{.settings = Settings::section(), .system = &system};
  if (request.entry("experiment") != nullptr)
    source = load_experiment(recorded(request, "experiment"), system);
  override_settings(source, changes_of(request));
  return source;
}

ReplicationRequest replication_request(const Settings& request, const System& system) {
  ReplicationRequest replication{.studies = texts_of(request, "studies"),
                                 .norms = field_of(request, "norms"),
                                 .data = field_of(request, "data"),
                                 .system = &system};
  for (const Settings& change : changes_of(request).items)
    replication.changes.emplace_back(change.key, change);
  return replication;
}

Job job_for(const Settings& request, const System& system, const Monitor& monitor) {
  require_known_fields(request);
  const std::string job = recorded(request, "job");
  if (job == "replicate") return replicate_job(replication_request(request, system), monitor);
  ExperimentSource source = source_of(request, system);
  if (job == "fit") return fit_job(std::move(source), fit_request(request, monitor), monitor);
  if (job == "design") return design_job(std::move(source), monitor);
  if (job == "cluster") return cluster_job(std::move(source), monitor);
  return run_job(std::move(source), monitor);
}

}  // namespace deltalab::web
