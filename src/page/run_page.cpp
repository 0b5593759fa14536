#include "page/run_page.h"

#include <fmt/ranges.h>

#include "core/family.h"
#include "core/text.h"
#include "page/sweep_charts.h"

namespace deltalab {
namespace {

// Enough to tell a report from its neighbours, though it knows neither its file nor its folder.
std::string usual_title(const RunSummary& run) {
  std::vector<std::string> choices;
  for (const char* key : {"procedure.kind", "model.kind", "model.project"})
    if (const Settings* choice = run.parameters.find(key);
        choice != nullptr && lower_case(run.family->title).find(choice->text) == std::string::npos)
      choices.push_back(split(choice->text, '/').back());
  constexpr size_t kMostKeys = 3;
  if (!run.swept.empty()) choices.push_back("by " + listed(run.swept, "and", kMostKeys));
  return fmt::format("{}{}{}", run.family->title, choices.empty() ? "" : ": ",
                     fmt::join(choices, ", "));
}

// Empty if the run has no phases.
std::string last_phase(const RunSummary& run) {
  const Table* phases = find_table(run.tables, "phases");
  if (phases == nullptr || phases->rows() == 0) return "";
  return phases->require("phase").text(phases->rows() - 1);
}

std::vector<std::string> lead_of(const RunSummary& run) {
  std::vector<std::string> lead = run.findings;
  if (!run.swept.empty())
    lead.push_back(
        fmt::format("A sweep of {} over {}.", counted(run.points, "point"), listed(run.swept)));
  if (run.skipped > 0)
    lead.back() += fmt::format(" Skipped as impossible: {}.", counted(run.skipped, "more point"));
  lead.emplace_back(
      "Bands, whiskers and brackets are 95% intervals over simulated participants. They show the "
      "precision of the simulation, not what to expect of people, who differ far more.");
  return lead;
}

Section sweep_section(const RunSummary& run, const Table& summary) {
  Section section{.title = "Across the sweep"};
  if (summary.rows() < run.points)
    section.text = {fmt::format("The charts show the first {}; summary.csv has them all.",
                                counted(summary.rows(), "point"))};
  if (!last_phase(run).empty()) section.text.push_back(last_phase_note(run));
  for (const std::string& measure : run.headline)
    if (has_values(summary, measure)) section.charts.push_back(sweep_chart(run, measure));
  return section;
}

TableView phases_view(const RunSummary& run) {
  TableView view{.title = "Each phase",
                 .caption = "The main measures, with 95% intervals in brackets.",
                 .data = *find_table(run.tables, "phases"),
                 .columns = run.swept,
                 .most_rows = 30,
                 .full_table = "phases.csv"};
  view.columns.emplace_back("phase");
  for (const std::string& measure : run.headline)
    if (has_values(view.data, measure)) view.columns.push_back(measure);
  return view;
}

Section summary_section(const RunSummary& run, const Table& summary) {
  TableView view{.caption =
                     "As in summary.csv, with 95% intervals in brackets. The manual's reference "
                     "explains each row.",
                 .data = summary,
                 .transposed = run.swept.empty(),
                 .most_rows = 30,
                 .full_table = "summary.csv"};
  if (!run.swept.empty()) {
    view.columns = run.swept;
    view.columns.insert(view.columns.end(), run.headline.begin(), run.headline.end());
    view.caption = "The main measures, with 95% intervals in brackets.";
  }
  if (last_phase(run).empty()) return {.title = "Summary", .tables = {view}};
  view.title = fmt::format("The last phase, '{}', alone", last_phase(run));
  return {.title = "Summary", .tables = {phases_view(run), view}};
}

void add_parameters(const Settings& section, const std::string& prefix, Table& table) {
  for (const Settings& entry : section.items) {
    if (entry.is(Settings::Kind::kSection))
      add_parameters(entry, prefix + entry.key + ".", table);
    else
      table.add_row().text("key", prefix + entry.key).text("value", entry.label());
  }
}

}  // namespace

Section parameters_section(const RunSummary& run) {
  TableView view{.caption = "Defaults included.", .most_rows = 200, .full_table = "run.json"};
  add_parameters(run.parameters, "", view.data);
  return {.title = "Parameters", .tables = {view}, .collapsed = true};
}

std::string page_title(const RunSummary& run, const std::string& usual) {
  const Settings* given = run.parameters.find("output.title");
  return given != nullptr ? given->text : usual;
}

std::string last_phase_note(const RunSummary& run) {
  if (last_phase(run).empty()) return "";
  return fmt::format("These results are of the last phase, '{}'. phases.csv has every phase.",
                     last_phase(run));
}

Page run_page(const RunSummary& run) {
  const Family& family = *run.family;
  Page page{
      .title = page_title(run, usual_title(run)), .lead = lead_of(run), .warnings = run.warnings};
  if (const Table* summary = find_table(run.tables, "summary"); summary && summary->rows() > 0) {
    if (!run.swept.empty()) {
      page.sections.push_back(sweep_section(run, *summary));
      if (family.refine_sweep != nullptr) family.refine_sweep(run, page.sections.back());
    }
    for (Section& section : family.sections(run)) {
      for (Chart& chart : section.charts) note_missing_points(run, chart);
      page.sections.push_back(std::move(section));
    }
    page.sections.push_back(summary_section(run, *summary));
  }
  page.sections.push_back({.title = "Notes on the inputs", .text = run.notes});
  page.sections.push_back(parameters_section(run));
  return page;
}

}  // namespace deltalab
