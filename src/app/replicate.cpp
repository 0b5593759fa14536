#include "app/replicate.h"

#include <algorithm>
#include <memory>
#include <set>

#include "analysis/claims/judge.h"
#include "app/run.h"
#include "app/study_files.h"
#include "base/text.h"
#include "experiment/families.h"
#include "report/hidden_cube.h"
#include "report/replication_page.h"

namespace deltalab {
namespace {

struct PreparedStudy {
  Study study;
  std::map<std::string, std::unique_ptr<PreparedRun>> runs;
  bool lacks_norms = false;
  std::string basis;
};

bool has_key(const ExperimentSource& experiment, const std::string& key) {
  const std::vector<Parameter>& declared =
      family_of(experiment.settings.find("model.kind")).parameters;
  return std::any_of(declared.begin(), declared.end(), [&](const Parameter& parameter) {
    return parameter.key == key || key.starts_with(parameter.key + ".");
  });
}

// Sweeps skip impossible points by design here, so only the user's own norms are remarked on.
PreparedStudy prepare(StudyFiles files, const ReplicationRequest& request,
                      std::set<std::string>& changed_keys, const Monitor& monitor) {
  const bool gets_norms = files.study.takes_norms && request.norms.given();
  PreparedStudy prepared{.lacks_norms = files.study.takes_norms && !gets_norms};
  prepared.basis = files.study.reconstruction.empty() ? "as published" : "reconstruction";
  if (!files.is_bundled) prepared.basis = "own study";
  std::set<std::string> notes;
  const Monitor checking{.cancelled = monitor.cancelled,
                         .on_warning = [&](const std::string& note) {
                           if (gets_norms && notes.insert(note).second) monitor.note(note);
                         }};
  for (auto& [name, experiment] : files.experiments) {
    if (gets_norms) override_setting(experiment, "vocabulary.norms", request.norms);
    for (const auto& [key, value] : request.changes) {
      if (!has_key(experiment, canonical_spelling(key))) continue;
      override_setting(experiment, key, value);
      changed_keys.insert(key);
      if (files.is_bundled) prepared.basis = "changed";
    }
    prepared.runs[name] = std::make_unique<PreparedRun>(experiment, draw_seed(), checking);
  }
  prepared.study = std::move(files.study);
  return prepared;
}

std::vector<PreparedStudy> prepare_all(const ReplicationRequest& request, const Monitor& monitor) {
  std::vector<PreparedStudy> studies;
  std::set<std::string> names;
  std::set<std::string> changed_keys;
  for (const std::string& name : request.studies.empty() ? bundled_studies() : request.studies) {
    studies.push_back(prepare(load_study(name), request, changed_keys, monitor));
    if (!names.insert(studies.back().study.name).second)
      reject({}, "two of the studies are called '{}'", studies.back().study.name);
  }
  for (const auto& [key, value] : request.changes)
    if (!changed_keys.contains(key))
      reject(value.where, "none of these studies has the key '{}'", key);
  return studies;
}

Table judge_claims(const PreparedStudy& prepared, const StudyResults& results) {
  const Study& study = prepared.study;
  Table claims{.name = "claims"};
  for (const Claim& claim : study.claims) {
    Judgement judgement = judge(claim, results);
    if (prepared.lacks_norms) {
      judgement.remark("On the bundled, model-written vocabulary, not on real norms.");
      if (claim.needs_norms) judgement = {.note = "Needs --norms."};
    }
    claims.add_row()
        .text("study", study.name)
        .text("claim", claim.text)
        .text("source", claim.source)
        .real("measured", judgement.measured.value)
        .real("measured_lower", judgement.measured.lower)
        .real("measured_upper", judgement.measured.upper)
        .text("verdict", verdict_name(judgement.verdict))
        .text("basis", prepared.basis)
        .text("test", describe_test(claim))
        .text("note", judgement.note);
  }
  return claims;
}

// The mark "hidden-space" draws two of a habituation experiment's tables together.
Chart chart_of(const Figure& figure, const StudyResults& results) {
  const auto rows_of = [&](const std::string& table) {
    Selection selection = figure.rows;
    selection.table = table;
    return selected_table(results, selection, figure.chart.where);
  };
  const Settings* mark = figure.chart.entry("mark");
  if (mark == nullptr || mark->text != "hidden-space")
    return chart_from_settings(figure.chart, rows_of(figure.rows.table), selection_keys());
  Chart chart = hidden_cube_chart(rows_of("example_hidden"), rows_of("output_units"));
  if (const Settings* title = figure.chart.entry("title")) chart.title = title->text;
  return chart;
}

Section study_section(const PreparedStudy& prepared, const StudyResults& results,
                      const Table& claims) {
  const Study& study = prepared.study;
  Section section{.title = fmt::format("{} ({})", study.title, study.name), .text = {study.about}};
  if (!study.reconstruction.empty())
    section.text.push_back("This is a reconstruction. " + study.reconstruction);
  if (prepared.lacks_norms)
    section.warnings.emplace_back(
        "This study ran on the bundled vocabulary, a model-written illustration. Give --norms to "
        "run it on real norms.");
  if (claims.rows() > 0)
    section.tables.push_back({.data = claims,
                              .columns = {"claim", "verdict", "measured", "test", "note"},
                              .most_rows = claims.rows()});
  for (const Figure& figure : study.figures) section.charts.push_back(chart_of(figure, results));
  return section;
}

}  // namespace

Replication replicate(const ReplicationRequest& request,
                      const std::optional<Destination>& destination, const Monitor& monitor) {
  std::vector<PreparedStudy> studies = prepare_all(request, monitor);
  std::optional<OutputFolder> folder;
  if (destination) folder.emplace(*destination);

  Replication replication{.claims = {.name = "claims"}};
  std::vector<Section> sections;
  // A stalled or noisy network is what some studies are about; their own reports have the warnings.
  const Monitor running{.cancelled = monitor.cancelled, .on_progress = monitor.on_progress};
  for (PreparedStudy& prepared : studies) {
    StudyResults results;
    for (const auto& [name, run] : prepared.runs) {
      const std::string prefix = fmt::format("{}/{}/", prepared.study.name, name);
      const std::string task = fmt::format("Study {} of {}: {}/{}", sections.size() + 1,
                                           studies.size(), prepared.study.name, name);
      RunResult result = run_in_memory(*run, {request.threads, task}, running);
      if (folder) write_result(*run, result, prefix, *folder, monitor);
      for (const Table& table : folder ? std::span<const Table>() : result.tables)
        replication.tables.emplace_back(table).name.insert(0, prefix);
      results[name] = std::move(result.tables);
    }
    const Table claims = judge_claims(prepared, results);
    replication.claims.append(claims);
    sections.push_back(study_section(prepared, results, claims));
    for (const std::string& warning : sections.back().warnings)
      monitor.warn(fmt::format("{}: {}", prepared.study.name, warning));
    prepared.runs.clear();
  }

  std::vector<std::string> warnings;
  warnings.reserve(request.changes.size());
  for (const auto& [key, value] : request.changes)
    warnings.push_back(fmt::format("These are not the studies as published: {} was set to {}.", key,
                                   value.to_toml()));
  replication.report = replication_page(replication.claims, std::move(sections), warnings);
  if (!folder) return replication;
  folder->write_table(replication.claims, monitor);
  folder->write("report.html", render_html(replication.report));
  folder->publish(monitor);
  return replication;
}

}  // namespace deltalab
