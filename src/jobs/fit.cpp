#include "jobs/fit.h"

#include <set>

#include "core/simd.h"
#include "core/text.h"
#include "jobs/record.h"

namespace deltalab {
namespace {

// The request becomes keys of the experiment, so that run.json can repeat the fit.
ExperimentSource with_request(ExperimentSource source, const FitRequest& request) {
  Settings data = request.data;
  // Like a single name, each of a list is looked for in the current folder first.
  for (Settings& file : data.items)
    if (source.system->exists(file.text)) file.text = source.system->absolute(file.text).string();
  if (data.given()) override_setting(source, "data.file", data);
  const auto set_free = [&](const std::vector<std::string>& keys, const char* key,
                            const char* flag) {
    if (!keys.empty())
      override_setting(source, key, Settings::list({keys.begin(), keys.end()}).placed_at({flag}));
  };
  set_free(request.free, "fit.free", "--free");
  set_free(request.free_by_group, "fit.free_by_group", "--free-by-group");
  return source;
}

// Without model.kind they would be fitted as `usual`, which is another family.
void refuse_swept_models(const Settings& experiment, const Family& usual) {
  const std::vector<std::string> names = mapped(usual.models, &ModelDescription::name);
  for (const auto& [key, values] : leaves_of(experiment))
    if (key.starts_with("sweep.") && key.ends_with(".model.kind") && !values->items.empty() &&
        !is_among(names, values->items[0].text))
      reject(values->where,
             "a fit passes over [sweep], so give it one model.kind, and the others as "
             "[fit.rivals.NAME] tables");
}

const Family& family_to_fit(const Settings& experiment, Families families) {
  const Family& family = family_of(experiment, families);
  if (experiment.find("model.kind") == nullptr) refuse_swept_models(experiment, family);
  if (family.fit) return family;
  std::vector<std::string> fitted;
  for (const Family& other : families)
    if (other.fit) fitted.push_back(other.name);
  const Settings* given = experiment.find("model.kind");
  const Settings kind = given != nullptr ? *given : family.models[0].name;
  reject(kind.where, "only {} models can be fitted, and {} is a {} model", listed(fitted),
         kind.to_toml(), family.name);
}

// The checksums show that no file has changed or gone, but not that a folder has gained one.
void require_no_new_files(const Settings& earlier, const Settings& now) {
  const Settings* data = earlier.find("experiment.data.file");
  const Settings* files = earlier.entry("inputs");
  if (data == nullptr || files == nullptr || data->table ||
      data->to_toml() != now.find("experiment.data.file")->to_toml())
    return;
  std::set<std::string> known;
  for (const Settings& file : files->items) known.insert(recorded(file, "file"));
  for (const Settings& folder : as_list(*data))
    for (const Settings& file : now.entry("inputs")->items)
      if (const std::string name = recorded(file, "file");
          !known.contains(name) &&
          std::filesystem::path(name).parent_path() / "" == std::filesystem::path(folder.text) / "")
        reject(earlier.where,
               "'{}' has been added to the data since this fit, so the result cannot be rebuilt. "
               "To fit the folder as it is now, use the experiment file",
               name);
}

}  // namespace

Job fit_job(ExperimentSource source, FitRequest request, const Monitor& monitor) {
  const Settings experiment =
      with_seed(with_relative_files(with_request(source, request)), *source.system);
  const Family& family = family_to_fit(experiment, source.families);
  const Parameters parameters(experiment, family.keys_for(experiment));
  FileInputs inputs = checked_inputs(source, monitor);

  Result result{.record = record_heading(),
                .record_file = "run.json",
                .experiment = {.folder = source.folder, .system = source.system},
                .verbatim = parameters.boolean("output.verbatim")};
  result.record.set("arithmetic", arithmetic_class());
  result.record.set("seed", parameters["seed"]);
  result.record.set("experiment", experiment);
  result.record.set("parameters", {});  // known last, but it keeps this place
  std::vector<std::string> understood;
  const OnUnderstood on_read = [&](const std::vector<std::string>& sentences) {
    result.record.set("inputs", input_checksums(inputs));
    require_no_new_files(source.record, result.record);
    understood = sentences;
    if (request.on_understood) request.on_understood(sentences);
  };
  RunSummary fit = co_await family.fit(family, parameters, inputs, monitor, on_read);

  for (const std::string& warning : fit.warnings) monitor.warn(warning);
  result.record.set("parameters", fit.parameters);
  result.page = family.fit_page(fit, understood);
  result.findings = fit.findings;
  add_methods(fit.methods, result);
  result.tables = std::move(fit.tables);
  result.inputs = files_read(source, inputs);
  co_return result;
}

}  // namespace deltalab
