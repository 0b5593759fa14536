#include "cli/common_options.h"

#include "formats/unicode.h"
#include "host/system.h"
#include "host/terminal.h"

namespace deltalab {

Option output_option() {
  return {"-o,--output", "DIR",
          "The folder to write the results to. It appears once they are complete.", true};
}

Option force_option() {
  return {"--force", "", "Overwrite earlier results in DIR, but keep any files that you added."};
}

Destination destination_from(const Arguments& arguments) {
  return {arguments.text("--output"), arguments.has("--force")};
}

Option threads_option() {
  return {"--threads", "N",
          "How many processor cores to use (default: all). The results are the same."};
}

int threads_from(const Arguments& arguments) {
  return static_cast<int>(arguments.integer("--threads", 0, 1, 1024));
}

Option set_option() {
  return {.names = "--set",
          .placeholder = "KEY=VALUE",
          .help = "Change a setting for this run only, as in model.noise=0.1. May be repeated.",
          .repeats = true};
}

Option inputs_option() {
  return {"--inputs", "DIR", "The folder with the experiment's input files, if they have moved."};
}

ExperimentSource experiment_from(const Arguments& arguments) {
  ExperimentSource source = load_experiment(arguments.text("EXPERIMENT"), this_machine());
  for (const std::string& assignment : arguments.all("--set")) apply_assignment(source, assignment);
  if (arguments.has("--inputs")) source.folder = arguments.text("--inputs");
  return source;
}

void print_findings(const Result& result) {
  for (const std::string& finding : result.findings) fmt::print("{}", wrapped(finding));
}

void print_where(const Destination& destination) {
  fmt::print("\nOpen {} for the charts. The tables are beside it.\n",
             legible((destination.folder / "report.html").string()));
}

}  // namespace deltalab
