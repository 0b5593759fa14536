#include "app/fit.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/terminal.h"

namespace deltalab {
namespace {

void fit(const Arguments& arguments, const Monitor& monitor) {
  FitRequest request{.free = arguments.all("--free"), .threads = threads_from(arguments)};
  if (arguments.has("--data"))
    request.data = Settings(arguments.text("--data")).placed_at({"--data"});
  const Destination destination = destination_from(arguments);
  const Digest digest =
      fit_to_folder(experiment_from(arguments), request, destination, monitor).digest;
  print_findings(digest, monitor);
  print_where(destination);
}

}  // namespace

Command fit_command() {
  return {
      .name = "fit",
      .summary = "Fit a naming model to people's trials",
      .footer =
          "Examples:\n"
          "  deltalab fit experiment.toml --data people.csv -o fitted\n"
          "  deltalab fit experiment.toml --data people.csv --free test.learning_rate -o rate\n\n"
          "The data have a row for each trial, with the columns participant, session, trial,\n"
          "word, rt, correct and set, or as the experiment's [data] section maps them. Keep\n"
          "errors and fillers in the file: the networks learn from them too.",
      .options = {{"EXPERIMENT", "FILE", "An experiment file, or an earlier fit's run.json.", true},
                  {"--data", "FILE", "People's trials, as CSV, TSV or xlsx (default: data.file)."},
                  {.names = "--free",
                   .placeholder = "KEY[=LOW:HIGH]",
                   .help = "Also estimate this key, such as test.noise. May be repeated.",
                   .repeats = true},
                  output_option(),
                  set_option(),
                  inputs_option(),
                  threads_option(),
                  force_option()},
      .run = fit};
}

}  // namespace deltalab
