#include "app/fit.h"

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
  if (request.data.given()) override_setting(source, "data.file", request.data);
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

}  // namespace

FitResult fit_in_memory(const ExperimentSource& source, const FitRequest& request,
                        const Monitor& monitor) {
  const Settings experiment =
      with_seed(with_relative_files(with_request(source, request)), draw_seed());
  const Parameters parameters(experiment, naming_family(experiment).parameters);
  FileInputs inputs = checked_inputs(source, monitor);
  FitResult result{fit::fit_model(parameters, inputs, request.threads, monitor), record_heading()};
  result.record.set("arithmetic", arithmetic_class());
  result.record.set("seed", parameters["seed"]);
  result.record.set("experiment", experiment);
  result.record.set("parameters", result.digest.parameters);
  result.record.set("inputs", input_checksums(inputs));
  return result;
}

void write_fit(const FitResult& result, const std::filesystem::path& input_folder,
               OutputFolder& folder, const Monitor& monitor) {
  require_inputs_spared(result.record, input_folder, folder.folder());
  const bool verbatim = result.digest.parameters.find("output.verbatim")->integer != 0;
  for (const Table& table : result.digest.tables) folder.write_table(table, monitor, verbatim);
  folder.write("report.html", render_html(fit_page(result.digest)));
  Settings record = result.record;
  note_input_folder(record, input_folder, folder.folder());
  folder.write("run.json", to_json(record));
  folder.publish();
}

FitResult fit_to_folder(const ExperimentSource& source, const FitRequest& request,
                        const Destination& destination, const Monitor& monitor) {
  // write_fit checks every input, but these two are known before the work starts.
  require_spared(source.settings.where.file, destination.folder);
  require_spared(request.data.text, destination.folder);
  OutputFolder folder(destination);
  FitResult result = fit_in_memory(source, request, monitor);
  write_fit(result, source.folder, folder, monitor);
  return result;
}

}  // namespace deltalab
