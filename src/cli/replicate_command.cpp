#include "cli/commands.h"
#include "cli/common_options.h"
#include "core/text.h"
#include "formats/unicode.h"
#include "host/save.h"
#include "host/system.h"
#include "host/terminal.h"
#include "jobs/study_files.h"

namespace deltalab {
namespace {

void print_claims(const Table& claims) {
  std::string study;
  for (size_t row = 0; row < claims.rows(); ++row) {
    const auto cell = [&](const char* column) { return legible(claims.require(column).text(row)); };
    if (cell("study") != study)
      fmt::print("\n{}{}\n", cell("study"),
                 cell("basis") == "as published" ? "" : " (" + cell("basis") + ")");
    study = cell("study");
    fmt::print("  {:<8} {}\n", cell("verdict") == "fails" ? "FAILS" : cell("verdict"),
               cell("claim"));
  }
}

// The claim comes last, since it is long.
void print_effects(const Table& effects) {
  std::vector<std::string> columns = effects.column_names();
  std::erase(columns, "study");
  std::rotate(columns.begin(), columns.begin() + 1, columns.end());
  fmt::print("\nSide by side, as in effects.csv:\n{}", aligned(effects, columns, effects.rows()));
}

void run_studies(const Arguments& arguments, const Monitor& monitor) {
  ReplicationRequest request{.studies = arguments.all("STUDY"), .system = &this_machine()};
  if (arguments.has("--norms"))
    request.norms = Settings(arguments.text("--norms")).placed_at({"--norms"});
  if (arguments.has("--data"))
    request.data = Settings(arguments.text("--data")).placed_at({"--data"});
  for (const std::string& assignment : arguments.all("--set"))
    request.changes.push_back(parse_assignment(assignment));
  const Destination destination = destination_from(arguments);
  const Result result = replicate_to_folder(request, destination, threads_from(arguments), monitor);
  print_claims(result.tables[0]);
  if (const Table* effects = find_table(result.tables, "effects")) print_effects(*effects);
  fmt::print("\n{}\nOpen {} for the measured values and the figures.\n", result.findings[0],
             legible((destination.folder / "report.html").string()));
}

}  // namespace

Command replicate_command() {
  return {
      .name = "replicate",
      .summary = "Rerun the published studies, and check which of their claims hold",
      .footer = wrapped("Runs the simulations of the papers that deltalab is based on, and reports "
                        "whether each claim holds or fails. The studies are " +
                        listed(bundled_studies()) + ".") +
                "`deltalab init` describes them, and copies one for you to change.\n\n"
                "Examples:\n"
                "  deltalab replicate -o replication\n"
                "  deltalab replicate seip-baseline thomas-minimal -o two-studies",
      .options =
          {{"STUDY", "NAME",
            "The studies to run: names from below, or folders with a study.toml (default: all).",
            false, true},
           output_option(),
           {"--norms", "FILE",
            "Your copy of McRae et al.'s (2005) feature norms, for the study that needs them."},
           {"--data", "FILE",
            "Your copy of the ManyBabies 1 looking times, for the study that fits them."},
           set_option(),
           threads_option(),
           force_option()},
      .run = run_studies};
}

}  // namespace deltalab
