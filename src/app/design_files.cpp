// What `design` writes.
#include <algorithm>
#include <numeric>
#include <utility>

#include "app/design.h"
#include "app/design_lists.h"
#include "experiment/families.h"
#include "formats/json.h"
#include "report/design_page.h"
#include "report/jspsych_page.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;
using Kind = Settings::Kind;

// The experiment as it must be written in `folder` to find its files from there.
Settings moved_to(ExperimentSource source, const fs::path& folder) {
  for (const Parameter& parameter : family_of(nullptr).parameters) {
    const Settings* file = source.settings.find(parameter.key);
    if (file == nullptr || !(parameter.accepts & kFile) || !file->is(Kind::kText)) continue;
    if (file->text.starts_with("builtin:") || source.supplied.contains(file->text)) continue;
    source.settings.set(parameter.key, fs::absolute(source.folder / file->text).string());
  }
  source.folder = folder;
  return with_relative_files(source);
}

// KEY = VALUE, as it stands between the braces of an inline table.
std::string assignment_of(const Settings& entry) {
  Settings table = Settings::section();
  table.items = {entry};
  const std::string braced = table.to_toml();
  return braced.substr(2, braced.size() - 4);
}

// Plain values first, then each inner section under its own heading.
std::string toml_of(const Settings& section, const std::string& path) {
  std::string values = path.empty() ? "" : fmt::format("\n[{}]\n", path);
  std::string sections;
  for (const Settings& entry : section.items) {
    if (entry.is(Kind::kSection))
      sections += toml_of(entry, (path.empty() ? "" : path + ".") + entry.key);
    else
      values += assignment_of(entry) + "\n";
  }
  return values + sections;
}

std::string experiment_file(const Design& design, const fs::path& folder) {
  Settings settings = moved_to(design.experiment, folder);
  const std::vector<std::string> order = {"format", "participants", "seed", "vocabulary",
                                          "model",  "training",     "test", "procedure"};
  const auto rank = [&](const Settings& entry) {
    return std::find(order.begin(), order.end(), entry.key);
  };
  std::stable_sort(settings.items.begin(), settings.items.end(),
                   [&](const Settings& a, const Settings& b) { return rank(a) < rank(b); });
  return "# Written by deltalab design. Run it with: deltalab run experiment.toml -o results\n"
         "# As long as the seed and [procedure] stay as they are, simulated participant 1 names\n"
         "# lists/participant_1.csv, and so on. `deltalab keys` lists what else can be set.\n\n" +
         toml_of(settings, "");
}

Settings json_cell(const Column& column, size_t row) {
  if (column.type == ColumnType::kText || column.missing(row)) return column.text(row);
  if (column.type == ColumnType::kReal) return column.values[row];
  return static_cast<int64_t>(column.values[row]);
}

// An array of objects, which is the form of jsPsych's timeline variables.
std::string json_of(const Table& list) {
  Settings trials = Settings::list();
  for (size_t row = 0; row < list.rows(); ++row) {
    Settings& trial = trials.items.emplace_back(Settings::section());
    for (const Column& column : list.columns) trial.set_entry(column.name, json_cell(column, row));
  }
  return to_json(trials);
}

void write_conditions(const Table& list, bool verbatim, OutputFolder& folder,
                      const Monitor& monitor) {
  folder.write_table(verbatim ? list : with_brackets_guarded(list), monitor, verbatim);
}

void write_each_list(Table lists, bool verbatim, OutputFolder& folder, const Monitor& monitor) {
  const std::vector<double> owners = std::move(lists.columns[0].values);
  lists.columns.erase(lists.columns.begin());
  for (auto first = owners.begin(); first != owners.end();) {
    monitor.throw_if_cancelled();
    const auto last = std::upper_bound(first, owners.end(), *first);
    std::vector<size_t> rows(last - first);
    std::iota(rows.begin(), rows.end(), first - owners.begin());
    Table list = lists.select_rows(rows);
    list.name = fmt::format("lists/participant_{}", *first);
    write_conditions(list, verbatim, folder, monitor);
    folder.write(list.name + ".json", json_of(list));
    first = last;
  }
}

// What people are run with: the page for jsPsych, and the lists, which PsychoPy reads too.
void write_materials(const Design& design, bool verbatim, OutputFolder& folder,
                     const Monitor& monitor) {
  Table lists = with_psychopy_names(design.lists);
  lists.columns[0].name = "list";  // the page asks who the participant is
  const Settings* passes = design.experiment.settings.find("procedure.familiarisation");
  folder.write("experiment.html", jspsych_page(lists, design.familiarisation,
                                               passes != nullptr ? passes->integer : 1));
  write_each_list(std::move(lists), verbatim, folder, monitor);
  write_conditions(design.familiarisation, verbatim, folder, monitor);
  copy_pictures(design.pictures, folder, monitor);
}

std::vector<Table> descriptive_tables(const Design& design) {
  const design::Materials& materials = design.materials;
  Table summary = materials.summary;
  for (const Column& column : find_table(design.prediction.tables, "summary")->columns)
    if (summary.find(column.name) == nullptr) summary.columns.push_back(column);
  return {summary, materials.set_table, materials.word_table, materials.distances, design.lists};
}

}  // namespace

std::vector<Table> design_tables(const Design& design) {
  std::vector<Table> tables = descriptive_tables(design);
  tables.push_back(design.familiarisation);
  return tables;
}

Page design_report(const Design& design) {
  const design::Materials& materials = design.materials;
  return design_page({materials.set_table, materials.word_table, materials.distances,
                      design.prediction, design.findings, design.notes});
}

void write_design(const Design& design, OutputFolder& folder, const Monitor& monitor) {
  for (const std::string& file : design.input_files)
    require_spared(design.experiment.folder / file, folder.folder());
  folder.write("experiment.toml", experiment_file(design, folder.folder()));
  for (const auto& [name, contents] : design.experiment.supplied) folder.write(name, *contents);
  const Settings* asked = design.experiment.settings.find("output.verbatim");
  const bool verbatim = asked != nullptr && asked->integer != 0;
  for (const Table& table : descriptive_tables(design))
    folder.write_table(table, monitor, verbatim);
  write_materials(design, verbatim, folder, monitor);
  folder.write("report.html", render_html(design_report(design)));
  folder.write("design.json", to_json(design.record));
  folder.publish(monitor);
}

}  // namespace deltalab
