#include "jobs/replicate.h"

#include <memory>
#include <set>

#include "claims/figures.h"
#include "claims/judge.h"
#include "claims/page.h"
#include "core/text.h"
#include "families/habituation/hidden_cube.h"
#include "jobs/fit.h"
#include "jobs/record.h"
#include "jobs/run.h"
#include "jobs/study_files.h"

namespace deltalab {
namespace {

struct PreparedStudy {
  Study study;
  std::map<std::string, std::unique_ptr<PreparedRun>> runs;
  std::map<std::string, ExperimentSource> fits;  // those that have their data
  bool lacks_norms = false;
  std::string basis;
};

// What model.kind will be once all the changes are made. None if it is swept.
Settings model_after(const ReplicationRequest& request, const Settings& experiment,
                     const Family& family) {
  Settings model = family.models[family.model_index(experiment)].name;
  if (const Settings* sweep = experiment.entry("sweep")) {
    Settings others = *sweep;
    remove_from_sweep(others, "model.kind");
    if (others.to_toml() != sweep->to_toml()) model = {};
  }
  for (const auto& [key, value] : request.changes)
    if (key == "model.kind" || key == "sweep.model.kind")
      model = key == "model.kind" ? value : Settings();
  return model;
}

// False for a key of another family or another model. It validates nothing, since the experiment
// may be valid only after later changes.
bool has_key(const ExperimentSource& experiment, const std::string& key,
             const ReplicationRequest& request) {
  const Family& family = family_of(experiment.settings, experiment.families);
  const Settings model = model_after(request, experiment.settings, family);
  Settings chosen;
  chosen.set("model.kind", model);
  for (const Parameter& declared : family.keys_for(chosen))
    if (declared.key == key || key.starts_with(declared.key + "."))
      return declared.only_when.key != "model.kind" || !model.given() ||
             is_among(declared.only_when.values, model.text);
  return false;
}

// As a key, so that the experiment's run.json gives the same report again.
void give_title(const Study& study, const std::string& name, ExperimentSource& experiment) {
  if (experiment.settings.find("output.title") == nullptr)
    override_setting(experiment, "output.title",
                     fmt::format("{} ({}/{})", study.title, study.name, name));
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
    give_title(files.study, name, experiment);
    if (gets_norms) override_setting(experiment, "vocabulary.norms", request.norms);
    for (const auto& [key, value] : request.changes) {
      if (!has_key(experiment, canonical_spelling(key), request)) continue;
      override_setting(experiment, key, value);
      changed_keys.insert(key);
      if (files.is_bundled) prepared.basis = "changed";
    }
    if (!is_among(files.study.fits, name)) {
      prepared.runs[name] = std::make_unique<PreparedRun>(experiment, checking);
      continue;
    }
    if (request.data.given()) override_setting(experiment, "data.file", request.data);
    if (experiment.settings.find("data.file") != nullptr) prepared.fits[name] = experiment;
  }
  prepared.study = std::move(files.study);
  return prepared;
}

std::vector<PreparedStudy> prepare_all(const ReplicationRequest& request, const Monitor& monitor) {
  std::vector<PreparedStudy> studies;
  std::set<std::string> names;
  std::set<std::string> changed_keys;
  for (const std::string& name : request.studies.empty() ? bundled_studies() : request.studies) {
    studies.push_back(prepare(load_study(name, *request.system), request, changed_keys, monitor));
    if (!names.insert(studies.back().study.name).second)
      reject({}, "two of the studies are called '{}'", studies.back().study.name);
  }
  for (const auto& [key, value] : request.changes)
    if (!changed_keys.contains(key))
      reject(value.where, "none of these studies has the key '{}'", key);
  if (request.data.given() &&
      std::all_of(studies.begin(), studies.end(),
                  [](const PreparedStudy& one) { return one.fits.empty(); }))
    reject(request.data.where, "none of these studies is fitted to data");
  return studies;
}

Judgement judge_in(const PreparedStudy& prepared, const Claim& claim, const StudyResults& results) {
  if (!results.contains(claim.rows.experiment) ||
      (claim.minus && !results.contains(claim.minus->experiment)))
    return {.note = "Needs --data."};
  Judgement judgement = judge(claim, results);
  if (!prepared.lacks_norms) return judgement;
  if (claim.needs_norms) return {.note = "Needs --norms."};
  judgement.remark("On the bundled, model-written vocabulary, not on real norms.");
  return judgement;
}

std::string folder_of(const Study& study, const std::string& experiment) {
  return fmt::format("{}/{}/", study.name, experiment);
}

std::string figure_anchor(const Study& study, size_t index) {
  return fmt::format("{}-figure-{}", study.name, index + 1);
}

void add_links(RowWriter row, const Claim& claim, const Study& study, const StudyResults& results) {
  const std::string& experiment = claim.rows.experiment;
  const bool was_run = results.contains(experiment);
  const std::optional<FigureOfClaim> figure = was_run ? figure_of(claim, study) : std::nullopt;
  link_claim(row, experiment, was_run ? folder_of(study, experiment) + "report.html" : "",
             figure ? figure_anchor(study, figure->index) : "", figure && figure->draws_measure);
}

struct Verdicts {
  Table claims{"claims"};
  Table links;               // a row for each of those
  Table effects{"effects"};  // a row for each claim with for_each, and a column for each value

  Table linked_claims() const {
    Table linked = claims;
    linked.columns.insert(linked.columns.end(), links.columns.begin(), links.columns.end());
    return linked;
  }
};

Verdicts judge_claims(const PreparedStudy& prepared, const StudyResults& results) {
  const Study& study = prepared.study;
  Verdicts verdicts;
  const auto add = [&](const Claim& claim) {
    const Judgement judgement = judge_in(prepared, claim, results);
    verdicts.claims.add_row()
        .text("study", study.name)
        .text("claim", claim.text)
        .text("source", claim.source)
        .interval("measured", judgement.measured)
        .text("verdict", verdict_name(judgement.verdict), ColumnRole::kVerdict)
        .text("basis", prepared.basis)
        .text("test", describe_test(claim))
        .text("note", judgement.note);
    add_links(verdicts.links.add_row(), claim, study, results);
    return verdict_name(judgement.verdict);
  };
  for (const Claim& claim : study.claims) {
    std::vector<std::pair<std::string, Claim>> cases;
    if (!claim.for_each.empty() && results.contains(claim.rows.experiment))
      cases = claims_for_each(claim, selected_table(results, claim.rows, claim.where));
    if (cases.empty()) {
      add(claim);
      continue;
    }
    RowWriter row = verdicts.effects.add_row().text("study", study.name).text("claim", claim.text);
    for (const auto& [value, own] : cases) row.text(value, add(own), ColumnRole::kVerdict);
  }
  return verdicts;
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
                      const Verdicts& verdicts) {
  const Study& study = prepared.study;
  const Table& effects = verdicts.effects;
  Section section{.title = fmt::format("{} ({})", study.title, study.name), .text = {study.about}};
  if (!study.reconstruction.empty())
    section.text.push_back("This is a reconstruction. " + study.reconstruction);
  if (prepared.lacks_norms)
    section.warnings.emplace_back(
        "This study ran on the bundled vocabulary, a model-written illustration. Give --norms to "
        "run it on real norms.");
  if (prepared.fits.size() < study.fits.size())
    section.warnings.emplace_back(
        "This study is fitted to data that are not part of deltalab. Give them with --data.");
  if (effects.rows() > 0) {
    section.tables.push_back({.title = "Where each claim holds",
                              .data = effects,
                              .columns = effects.column_names(),
                              .most_rows = effects.rows()});
    std::erase(section.tables.back().columns, "study");
  }
  if (verdicts.claims.rows() > 0)
    section.tables.push_back(
        claims_view(verdicts.linked_claims(), {"claim", "verdict", "measured", "test", "note"}));
  for (size_t index = 0; index < study.figures.size(); ++index) {
    if (!results.contains(study.figures[index].rows.experiment)) continue;
    section.charts.push_back(chart_of(study.figures[index], results));
    section.charts.back().anchor = figure_anchor(study, index);
  }
  return section;
}

}  // namespace

Job replicate_job(ReplicationRequest request, const Monitor& monitor) {
  std::vector<PreparedStudy> studies = prepare_all(request, monitor);
  if (request.on_checked) request.on_checked();

  Result result{.record = record_heading()};
  Verdicts all;
  std::vector<Section> sections;
  // A stalled or noisy network is what some studies are about; their own reports have the warnings.
  const Monitor running{.cancelled = monitor.cancelled, .on_progress = monitor.on_progress};
  for (PreparedStudy& prepared : studies) {
    StudyResults results;
    const auto keep = [&](const std::string& name, Result part) {
      part.folder = folder_of(prepared.study, name);
      if (request.on_part)
        request.on_part(part);
      else
        result.parts.push_back(part);
      results[name] = std::move(part.tables);
    };
    for (const auto& [name, run] : prepared.runs) {
      const Execution execution{fmt::format("Study {} of {}: {}/{}", sections.size() + 1,
                                            studies.size(), prepared.study.name, name)};
      Result part = co_await run_job(*run, execution, running);
      keep(name, std::move(part));
    }
    const FitRequest as_written;
    for (const auto& [name, experiment] : prepared.fits) {
      Result part = co_await fit_job(experiment, as_written, running);
      keep(name, std::move(part));
    }
    const Verdicts verdicts = judge_claims(prepared, results);
    all.claims.append(verdicts.claims);
    all.links.append(verdicts.links);
    all.effects.append(verdicts.effects);
    sections.push_back(study_section(prepared, results, verdicts));
    for (const std::string& warning : sections.back().warnings)
      monitor.warn(fmt::format("{}: {}", prepared.study.name, warning));
    prepared.runs.clear();
  }

  std::vector<std::string> warnings;
  warnings.reserve(request.changes.size());
  for (const auto& [key, value] : request.changes)
    warnings.push_back(fmt::format("These are not the studies as published: {} was set to {}.", key,
                                   value.to_toml()));
  result.page = replication_page(all.linked_claims(), std::move(sections), warnings);
  result.findings = {verdict_counts(all.claims)};
  result.tables = {all.claims};
  if (all.effects.rows() > 0) result.tables.push_back(all.effects);
  co_return result;
}

}  // namespace deltalab
