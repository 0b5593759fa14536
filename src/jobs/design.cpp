#include "jobs/design.h"

#include "core/text.h"
#include "families/naming/design/word_files.h"
#include "formats/csv_writer.h"
#include "jobs/design_files.h"
#include "jobs/record.h"
#include "lexicon/sources.h"

namespace deltalab {
namespace {

// An experiment file cannot hold a data frame, so each becomes a file that travels with it.
void turn_frames_into_files(ExperimentSource& request) {
  const bool has_vocabulary = names_a_source(request.settings);
  for (Settings& section : request.settings.items) {
    for (Settings& entry : section.items) {
      const bool is_in_experiment =
          section.key == "vocabulary" || (!has_vocabulary && entry.key == "categories");
      if (!is_in_experiment || !entry.table) continue;
      entry.kind = Settings::Kind::kText;
      entry.text = entry.key + ".csv";
      request.supplied[entry.text] =
          std::make_shared<const std::string>(csv_file(*entry.table).bytes);
      entry.table.reset();
    }
  }
}

// The experiment does not need the pool, the categories or the pilot again, so where the name of
// one spells out its whole path, the record has only the last part.
Settings record_of(const ExperimentSource& source, const Settings& seed, const FileInputs& inputs) {
  Settings request = source.settings;
  Settings checksums = input_checksums(inputs);
  for (const char* key : {"design.pool", "design.categories", "design.pilot"}) {
    const Settings* file = request.find(key);
    if (file == nullptr || file->table) continue;
    const std::filesystem::path path = file->text;
    const std::string whole =
        source.system->absolute(source.folder / path).lexically_normal().string();
    if (!path.is_absolute() && !file->text.ends_with(whole)) continue;
    for (Settings& entry : checksums.items)
      if (const std::string name = recorded(entry, "file"); name.starts_with(file->text))
        entry.set("file", path.filename().string() + name.substr(file->text.size()));
    request.set(key, path.filename().string());
  }
  Settings record = record_heading();
  record.set("seed", seed);
  record.set("request", std::move(request));
  record.set("inputs", std::move(checksums));
  return record;
}

// The table that the design made of its words' meanings, categories or frequencies.
void carry_word_table(Design& design, FileInputs::Contents& supplied) {
  constexpr const char* kName = "vocabulary.csv";
  for (const char* key : {"vocabulary.details", "vocabulary.categories"}) {
    const Settings* given = design.experiment.find(key);
    if (given == nullptr || !given->table) continue;
    supplied[kName] = std::make_shared<const std::string>(csv_file(*given->table).bytes);
    design.experiment.set(key, kName);
    design.prediction.parameters.set(key, kName);
  }
}

// Categories that serve as the vocabulary are small and the user's own, so the design gets a copy.
void carry_categories(Design& design, Inputs& inputs, FileInputs::Contents& supplied) {
  const Settings* file = design.experiment.find("vocabulary.categories");
  if (file == nullptr || file->table || file->text.starts_with("builtin:")) return;
  const std::string name = "categories" + std::filesystem::path(file->text).extension().string();
  supplied[name] = inputs.bytes(*file);
  design.experiment.set("vocabulary.categories", name);
  design.prediction.parameters.set("vocabulary.categories", name);
}

std::vector<Table> design_tables(const Design& design) {
  const design::Materials& materials = design.materials;
  Table summary = materials.summary;
  for (const Column& column : find_table(design.prediction.tables, "summary")->columns)
    if (summary.find(column.name) == nullptr) summary.columns.push_back(column);
  std::vector<Table> tables{
      summary,      materials.set_table,   materials.word_table, materials.distances,
      design.lists, design.familiarisation};
  if (design.power.rows() > 0) tables.push_back(design.power);
  return tables;
}

}  // namespace

Job design_job(ExperimentSource request, const Monitor& monitor) {
  turn_frames_into_files(request);
  request.settings = with_relative_files(request);
  FileInputs inputs = checked_inputs(request, monitor);

  std::vector<Picture> pictures;
  const auto name_pictures = [&](const design::Materials& materials) {
    pictures = find_pictures(materials, request, inputs);
    return mapped(pictures, &Picture::name);
  };
  const DesignContext context{request.families, inputs, monitor, name_pictures};
  Design design = co_await make_design(request.settings, context);

  ExperimentSource experiment = request;
  carry_categories(design, inputs, experiment.supplied);
  carry_word_table(design, experiment.supplied);
  experiment.settings = design.experiment;
  Result result{design_tables(design),
                design.findings,
                design_page(design),
                record_of(request, *design.experiment.entry("seed"), inputs),
                "design.json",
                experiment,
                files_read(request, inputs)};
  result.verbatim = is_verbatim(design);
  result.writes_experiment = true;
  add_methods(design_methods(design), result);
  result.write_more = [design = std::move(design), system = request.system, pictures](
                          FileSink& files, const Monitor& writing) {
    write_materials(design, *system, pictures, files, writing);
  };
  co_return result;
}

}  // namespace deltalab
