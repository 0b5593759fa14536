#include "jobs/result.h"

#include <fmt/ranges.h>

#include "core/list_of.h"
#include "core/text.h"
#include "core/version.h"
#include "formats/csv_writer.h"
#include "formats/json.h"
#include "jobs/design_files.h"
#include "jobs/record.h"

namespace deltalab {
namespace {

// It does not own the table.
Settings table_tree(const Table& table) {
  return std::shared_ptr<const Table>(std::shared_ptr<void>(), &table);
}

Settings view_tree(const TableView& view) {
  return Settings::section({{"title", view.title},
                            {"caption", view.caption},
                            {"shown", list_of(view.columns)},
                            {"data", table_tree(view.data)}});
}

Settings chart_tree(const Chart& chart) {
  std::string caption = chart.caption;
  for (const std::string& omission : chart.omissions) caption += " " + omission;
  return Settings::section(
      {{"title", chart.title}, {"caption", caption}, {"data", table_tree(chart.data)}});
}

Settings section_tree(const Section& section) {
  return Settings::section({{"title", section.title},
                            {"text", list_of(section.text)},
                            {"warnings", list_of(section.warnings)},
                            {"tables", list_of(section.tables, view_tree)},
                            {"charts", list_of(section.charts, chart_tree)}});
}

Settings result_tree(const Result& result) {
  const Page& page = result.page;
  return Settings::section(
      {{"format", 1},
       {"folder", result.folder},
       {"findings", list_of(result.findings)},
       {"methods", result.methods},
       {"tables", list_of(result.tables, table_tree)},
       {"page", Settings::section({{"title", page.title},
                                   {"lead", list_of(page.lead)},
                                   {"warnings", list_of(page.warnings)},
                                   {"sections", list_of(page.sections, section_tree)}})},
       {"record", result.record},
       {"parts", list_of(result.parts, result_tree)}});
}

}  // namespace

void FileSink::write_table(const std::string& name, const Table& table, bool verbatim,
                           const Monitor& monitor) {
  const CsvText csv = csv_file(table, verbatim);
  write(name + ".csv", csv.bytes);
  if (!csv.guarded_example.empty() && !std::exchange(told_of_guards_, true))
    monitor.note(guarded_note(csv.guarded_example));
}

void add_methods(Methods methods, Result& result) {
  methods.say("The simulations were run in deltalab {}, with {}.", program_version(),
              methods.has_many_seeds ? "the seeds of the sweep"
                                     : "the seed " + result.record.entry("seed")->label());
  result.methods = methods.paragraph() + "\n";
  if (!methods.references.empty())
    result.methods += fmt::format("\nReferences\n\n{}\n", fmt::join(methods.references, "\n\n"));
  Section section{
      .title = "Methods, for your paper", .text = {methods.paragraph()}, .collapsed = true};
  section.text.insert(section.text.end(), methods.references.begin(), methods.references.end());
  result.page.sections.push_back(std::move(section));
}

void write_files(const Result& result, FileSink& files, const Monitor& monitor) {
  files.spare(result.inputs);
  for (const Result& part : result.parts) write_files(part, files, monitor);
  for (const Table& table : result.tables)
    if (result.has_rows)
      files.write_table(result.folder + table.name, table, result.verbatim, monitor);
  if (result.write_more) result.write_more(files, monitor);
  if (result.writes_experiment) write_experiment(result.experiment, files);
  if (!result.methods.empty()) files.write(result.folder + "methods.txt", result.methods);
  files.write(result.folder + "report.html", render_html(result.page));
  if (result.record_file.empty()) return;
  Settings record = result.record;
  if (record.entry("experiment") != nullptr)
    note_input_folder(record, result.experiment, files.folder() / result.folder);
  files.write(result.folder + result.record_file, to_json(record));
}

std::string result_json(const Result& result) { return to_json(result_tree(result), false); }

}  // namespace deltalab
