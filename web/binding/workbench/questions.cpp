#include "questions.h"

#include "../request.h"
#include "checks.h"
#include "core/experiment.h"
#include "core/version.h"
#include "formats/table_reader.h"
#include "jobs/form.h"
#include "jobs/record.h"
#include "jobs/templates.h"
#include "trees.h"

namespace deltalab::web {
namespace {

Settings catalogue() {
  const auto describe = [](const Template& each) {
    return Settings::section({{"name", each.name},
                              {"description", each.description},
                              {"question", each.question},
                              {"isStudy", each.is_study}});
  };
  return Settings::section(
      {{"version", std::string(program_version())}, {"templates", list_of(templates(), describe)}});
}

Settings form_tree(const ExperimentSource& source) {
  const Form form = form_of(source);
  const auto model_tree = [](const ModelDescription& model) {
    return Settings::section({{"name", model.name}, {"citation", model.citation}});
  };
  return Settings::section({{"family", form.family->name},
                            {"familyTitle", form.family->title},
                            {"canFit", static_cast<bool>(form.family->fit)},
                            {"models", list_of(form.family->models, model_tree)},
                            {"fields", list_of(form.fields, field_tree)}});
}

Settings understood_table(const Settings& question, const System& system, const Monitor& monitor) {
  constexpr size_t kRowsShown = 30;
  const std::string name = recorded(question, "file");
  const std::string section = recorded(question, "section");
  const std::vector<Parameter> declared = table_parameters(section);
  Settings keys = Settings::section();
  for (const Parameter& key : declared)
    if (const Settings* given = part_of(question, "settings").find(key.key))
      keys.set(key.key, *given);
  std::vector<std::string> notes;
  const Table table = read_table(name, system.open(name, {}).rest(),
                                 table_options({keys, declared}, section), &notes);
  for (const std::string& note : notes) monitor.note(note);
  const TableView view{.data = table, .columns = table.column_names(), .most_rows = kRowsShown};
  return Settings::section(
      {{"rows", static_cast<int64_t>(table.rows())}, {"table", shown_table_tree(view)}});
}

// What tells one run from another: its settings, the values of its sweep, and its files' contents.
Settings settings_tree(const Settings& record) {
  constexpr size_t kChecksumShown = 12;
  Settings pairs = Settings::list();
  const auto add = [&](const std::string& key, const std::string& value) {
    pairs.items.push_back(Settings::list({key, value}));
  };
  for (const auto& [part, prefix] :
       {std::pair{"parameters", ""}, {"request", ""}, {"experiment.sweep", "sweep."}})
    if (const Settings* section = record.find(part))
      for (const auto& [key, value] : leaves_of(*section)) add(prefix + key, value->label());
  if (const Settings* files = record.entry("inputs"))
    for (const Settings& file : files->items)
      add("checksum of " + recorded(file, "file"),
          recorded(file, "sha256").substr(0, kChecksumShown));
  return pairs;
}

Settings finished_tree(const Result& result, const System& system) {
  const auto supplied_name = [&](const std::filesystem::path& file) {
    return system.resolved(system.in_any_case(file)).relative_path().generic_string();
  };
  return Settings::section({{"page", shown_page_tree(result.page)},
                            {"inputs", list_of(result.inputs, supplied_name)},
                            {"settings", settings_tree(result.record)}});
}

// The experiment at one point of its sweep. Returns the names of the first points.
std::vector<std::string> choose_point(ExperimentSource& source, int64_t point) {
  constexpr int64_t kMostNamed = 200;
  const Experiment experiment(source.settings, source.families);
  std::vector<std::string> names;
  for (int64_t index = 0; index < std::min(experiment.sweep().points(), kMostNamed); ++index)
    names.push_back(experiment.sweep().label(index));
  const Parameters chosen = experiment.at(std::clamp<int64_t>(point, 0, std::ssize(names) - 1));
  source.settings = chosen.written();
  return names;
}

Settings open_network(const Settings& question, Conversation& talk) {
  ExperimentSource source = load_experiment(recorded(question, "experiment"), talk.system);
  const std::vector<std::string> points = choose_point(source, part_of(question, "point").integer);
  source.settings = with_seed(source.settings, talk.system, part_of(question, "spareSeed"));
  const bool is_tlearn = family_of(source.settings, source.families).name == "tlearn";
  talk.network = (is_tlearn ? live_tlearn : live_speaker)(
      source, part_of(question, "participant").integer, talk.monitor);
  return list_of(points);
}

}  // namespace

Settings Conversation::answer(const Settings& question) {
  const std::string asked = recorded(question, "ask");
  if (asked == "catalogue") return catalogue();
  if (asked == "form") return form_tree(load_experiment(recorded(question, "experiment"), system));
  if (asked == "check") return check_request(part_of(question, "request"), system, monitor);
  if (asked == "table") return understood_table(question, system, monitor);
  if (asked == "open") return open_network(question, *this);
  if (asked == "template") {
    for (const auto& [name, contents] : template_files(recorded(question, "name")))
      files.write(name, contents);
    return {};
  }
  if (asked == "result" && result) return finished_tree(*result, system);
  if (!network) throw std::logic_error("nothing can answer " + asked);
  return network->answer(question, files);
}

}  // namespace deltalab::web
