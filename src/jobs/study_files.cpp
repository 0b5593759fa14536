#include "jobs/study_files.h"

#include "bundled/bundled.h"
#include "core/text.h"
#include "formats/toml.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

constexpr const char* kStudyFile = "study.toml";

std::map<std::string, std::string> bundled_contents(const std::string& name) {
  std::map<std::string, std::string> files;
  for (const std::string& file : bundled_entries("studies/" + name))
    files[file] = bundled_file(fmt::format("studies/{}/{}", name, file)).value_or("");
  return files;
}

std::map<std::string, std::string> toml_files_in(const fs::path& folder, const System& system) {
  std::map<std::string, std::string> files;
  for (const std::string& name : system.files_in(folder, {}))
    if (name.ends_with(".toml")) files[name] = system.open(folder / name, {}).rest();
  return files;
}

// "sets.csv" becomes "builtin:STUDY/sets.csv", which a rerun from run.json finds anywhere. A tlearn
// project is named without the ".cf".
void name_built_in_files(Settings& value, const std::string& study,
                         const std::map<std::string, std::string>& files) {
  for (Settings& item : value.items) name_built_in_files(item, study, files);
  if (files.contains(value.text) || (value.key == "project" && files.contains(value.text + ".cf")))
    value.text = fmt::format("builtin:{}/{}", study, value.text);
}

// Before anything runs, since a study may take minutes.
void require_experiments(const StudyFiles& files) {
  const auto require = [&](const Selection& rows, const SourcePosition& where) {
    if (!files.experiments.contains(rows.experiment))
      reject(where, "the study has no experiment {}.toml", rows.experiment);
  };
  for (const Claim& claim : files.study.claims) {
    require(claim.rows, claim.where);
    if (claim.minus) require(*claim.minus, claim.where);
  }
  for (const Figure& figure : files.study.figures) require(figure.rows, figure.chart.where);
  for (const std::string& name : files.study.fits)
    require({name}, {files.study.name + "/" + kStudyFile});
}

}  // namespace

std::vector<std::string> bundled_studies() { return bundled_entries("studies"); }

StudyFiles load_study(const std::string& name, const System& system) {
  std::map<std::string, std::string> files = bundled_contents(name);
  const bool is_bundled = !files.empty();

  if (!is_bundled && !system.exists(fs::path(name) / kStudyFile))
    reject({}, "'{}' is neither a folder with a {} nor one of the studies {}{}", name, kStudyFile,
           listed(bundled_studies()), did_you_mean(name, bundled_studies()));
  if (!is_bundled) files = toml_files_in(name, system);

  StudyFiles loaded{.is_bundled = is_bundled};
  for (const auto& [file, text] : files) {
    const fs::path path = fs::path(name) / file;
    if (file == kStudyFile)
      loaded.study = read_study(is_bundled ? name : system.resolved(name).filename().string(),
                                parse_toml(text, path.generic_string()));
    else if (path.extension() == ".toml")
      loaded.experiments[path.stem().string()] = {
          .settings = parse_toml(text, path.generic_string()),
          .folder = is_bundled ? "" : name,
          .system = &system};
  }
  for (auto& [stem, experiment] : loaded.experiments)
    if (is_bundled) name_built_in_files(experiment.settings, name, files);
  require_experiments(loaded);
  return loaded;
}

}  // namespace deltalab
