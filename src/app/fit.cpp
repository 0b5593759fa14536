#include "app/fit.h"

#include <set>

#include "analysis/fit/fit.h"
#include "app/prepared_run.h"
#include "app/record.h"
#include "base/simd.h"
#include "experiment/families.h"
#include "formats/json.h"
#include "report/fit_page.h"

namespace deltalab {
namespace {

// The request becomes keys of the experiment, so that run.json can repeat the fit.
ExperimentSource with_request(ExperimentSource source, const FitRequest& request) {
  Settings data = request.data;
  // Like a single name, each of a list is looked for in the current folder first.
  for (Settings& file : data.items)
    if (std::error_code unknown; std::filesystem::exists(file.text, unknown))
      file.text = std::filesystem::absolute(file.text);
  if (data.given()) override_setting(source, "data.file", data);
  if (request.free.empty()) return source;
  Settings free = Settings::list({request.free.begin(), request.free.end()});
  override_setting(source, "fit.free", free.placed_at({"--free"}));
  return source;
}

const Family& naming_family(const Settings& experiment) {
  const Settings* kind = experiment.find("model.kind");
  const Family& family = family_of(kind);
  if (family.name != "naming")
    reject(kind->where, "only naming models can be fitted, and {} is a {} model", kind->to_toml(),
           family.name);
  return family;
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
  for (const Settings& folder : data->is(Settings::Kind::kList) ? data->items : std::vector{*data})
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

FitResult fit_in_memory(const ExperimentSource& source, const FitRequest& request,
                        const Monitor& monitor) {
  const Settings experiment =
      with_seed(with_relative_files(with_request(source, request)), draw_seed());
  const Parameters parameters(experiment, naming_family(experiment).parameters);
  FileInputs inputs = checked_inputs(source, monitor);
  FitResult result{.record = record_heading()};
  result.record.set("arithmetic", arithmetic_class());
  result.record.set("seed", parameters["seed"]);
  result.record.set("experiment", experiment);
  result.record.set("parameters", {});  // known last, but it keeps this place
  const auto on_read = [&](const fit::Understanding& understood) {
    result.record.set("inputs", input_checksums(inputs));
    require_no_new_files(source.record, result.record);
    result.understood = understood.sentences;
    if (request.on_understood) request.on_understood(result.understood);
  };
  result.digest = fit::fit_model(parameters, inputs, request.threads, monitor, on_read);
  result.record.set("parameters", result.digest.parameters);
  return result;
}

void write_fit(const FitResult& result, const std::filesystem::path& input_folder,
               OutputFolder& folder, const Monitor& monitor) {
  require_inputs_spared(result.record, input_folder, folder.folder());
  const bool verbatim = result.digest.parameters.find("output.verbatim")->integer != 0;
  for (const Table& table : result.digest.tables) folder.write_table(table, monitor, verbatim);
  folder.write("report.html", render_html(fit_page(result.digest, result.understood)));
  Settings record = result.record;
  note_input_folder(record, input_folder, folder.folder());
  folder.write("run.json", to_json(record));
  folder.publish(monitor);
}

FitResult fit_to_folder(const ExperimentSource& source, const FitRequest& request,
                        const Destination& destination, const Monitor& monitor) {
  // write_fit checks every input, but these are known before the work starts.
  require_spared(source.settings.where.file, destination.folder);
  require_spared(request.data.text, destination.folder);
  for (const Settings& file : request.data.items) require_spared(file.text, destination.folder);
  OutputFolder folder(destination);
  FitResult result = fit_in_memory(source, request, monitor);
  write_fit(result, source.folder, folder, monitor);
  return result;
}

}  // namespace deltalab
