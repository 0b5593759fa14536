#include <utility>

#include "cli/commands.h"
#include "cli/common_options.h"
#include "core/text.h"
#include "host/save.h"
#include "host/terminal.h"
#include "host/threads.h"
#include "jobs/fit.h"

namespace deltalab {
namespace {

// A shell turns `--data raw/*.csv` into one value and many loose names, which may come before the
// experiment's.
void take_loose_names_for_data(Arguments& arguments) {
  std::vector<std::string> more = arguments.all("MORE");
  if (more.empty()) return;
  if (!arguments.has("--data"))
    reject({}, "'{}' follows the experiment; put --data before the data's files", more[0]);
  if (lower_case(more.back()).ends_with(".toml")) {
    more.insert(more.begin(), std::exchange(arguments.values["EXPERIMENT"][0], more.back()));
    more.pop_back();
  }
  std::vector<std::string>& data = arguments.values["--data"];
  data.insert(data.end(), more.begin(), more.end());
}

void print_understood(const std::vector<std::string>& sentences) {
  for (const std::string& sentence : sentences) print_message("data", sentence);
}

void fit(Arguments arguments, const Monitor& monitor) {
  take_loose_names_for_data(arguments);
  const int threads = threads_from(arguments);
  FitRequest request{.free = arguments.all("--free"),
                     .free_by_group = arguments.all("--free-by-group"),
                     .on_understood = print_understood};
  if (const std::vector<std::string> names = arguments.all("--data"); !names.empty())
    request.data =
        (names.size() == 1 ? Settings(names[0]) : Settings::list({names.begin(), names.end()}))
            .placed_at({"--data"});
  const Destination destination = destination_from(arguments);
  const ExperimentSource source = experiment_from(arguments);
  // Saving checks every input, but these are known before the work starts.
  require_spared(source.settings.where.file, destination.folder);
  for (const std::string& name : arguments.all("--data")) require_spared(name, destination.folder);
  OutputFolder folder(destination);
  const Result result = finish(fit_job(source, request, monitor), threads);
  save(result, folder, monitor);
  print_findings(result);
  print_where(destination);
}

}  // namespace

Command fit_command() {
  return {
      .name = "fit",
      .summary = "Fit a model to people's naming times, or to infants' looking times",
      .footer =
          "Tests how well a model explains your data. Simulated participants go through\n"
          "the same trials as your real ones, and their times are compared. The report\n"
          "says whether the model does better than simpler accounts, and gives any\n"
          "settings that you estimate.\n\n"
          "Examples:\n"
          "  deltalab fit experiment.toml --data people.csv -o fitted\n"
          "  deltalab fit experiment.toml --data raw-folder -o fitted\n"
          "  deltalab fit experiment.toml --data people.csv --free test.learning_rate -o rate\n"
          "  deltalab fit infants.toml --data looking.csv --free-by-group model.width -o ages\n\n"
          "Naming data need a row for each trial, with columns such as participant,\n"
          "session, trial, word, rt, correct and set. Keep errors and fillers in the\n"
          "file, since the model learns from them too. Files from PsychoPy, jsPsych,\n"
          "OpenSesame and E-Prime can be given as they are.\n\n"
          "Looking times need a row for each trial, with columns such as participant,\n"
          "group, trial, item and looking. Without a participant column, each row is\n"
          "taken as a mean over infants.\n\n"
          "Check the printed lines that begin with \"data:\", which say how your data\n"
          "were read. If a column was not found, name it in the experiment's [data]\n"
          "section, as in rt = \"latency\".",
      .options =
          {{"EXPERIMENT", "FILE",
            "An experiment file, or the run.json of an earlier fit to repeat it.", true},
           {.names = "MORE",
            .placeholder = "FILE",
            .help = "More data files, as when you write --data raw/*.csv.",
            .repeats = true},
           {.names = "--data",
            .placeholder = "FILE...",
            .help =
                "Your data: one file, several or a folder (default: the experiment's data.file).",
            .repeats = true},
           {.names = "--free",
            .placeholder = "KEY[=LOW:HIGH]",
            .help = "Estimate this setting from the data, such as test.noise, or test.noise=0.05:1 "
                    "to search that range. May be repeated.",
            .repeats = true},
           {.names = "--free-by-group",
            .placeholder = "KEY[=LOW:HIGH]",
            .help = "Estimate this setting separately for each group of infants, such as each age.",
            .repeats = true},
           output_option(),
           set_option(),
           inputs_option(),
           threads_option(),
           force_option()},
      .run = fit};
}

}  // namespace deltalab
