// `run`, and `merge`, which ends a run that was cut into shards.
#include "cli/commands.h"
#include "cli/common_options.h"
#include "core/text.h"
#include "formats/unicode.h"
#include "host/save.h"
#include "host/shards.h"
#include "host/terminal.h"
#include "host/work_files.h"

namespace deltalab {
namespace {

void print_sweep(const Result& result) {
  constexpr int64_t kRowsShown = 20;
  const int64_t points = result.record.entry("points")->integer;
  const int64_t skipped = result.record.entry("points_skipped")->integer;
  fmt::print("Ran {}{}.\n\n{}", counted(points, "sweep point"),
             skipped > 0 ? fmt::format(", and skipped {} as impossible", skipped) : "",
             aligned(result.overview, {}, kRowsShown));
  if (points > kRowsShown) fmt::print("  ... summary.csv has every point.\n");
}

void print_run(const Result& result, const Destination& destination) {
  print_findings(result);
  if (result.overview.columns.empty())
    fmt::print("{}", wrapped("Intervals show the simulation's precision, not how people differ."));
  else
    print_sweep(result);
  print_where(destination);
}

void run(const Arguments& arguments, const Monitor& monitor) {
  const int threads = threads_from(arguments);
  const ExperimentSource source = experiment_from(arguments);
  const Destination destination = destination_from(arguments);
  if (!arguments.has("--shard")) {
    const PreparedRun prepared(source, monitor, spare_seed_for(destination));
    print_run(run_to_folder(prepared, destination, {}, threads, monitor), destination);
    return;
  }
  const Shard shard = parse_shard(arguments.text("--shard"), {"--shard"});
  run_shard(source, shard, destination, threads, monitor);
  fmt::print("Shard {} is in {}. Join all {} with deltalab merge.\n", shard.label(),
             legible(destination.folder.string()), shard.count);
}

void merge(const Arguments& arguments, const Monitor& monitor) {
  const std::vector<std::string> names = arguments.all("SHARD");
  const std::vector<std::filesystem::path> folders(names.begin(), names.end());
  const Destination destination = destination_from(arguments);
  print_run(merge_shards(folders, arguments.text("--inputs"), destination, monitor), destination);
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .summary = "Run an experiment on simulated participants",
      .footer =
          "Simulates the participants that an experiment file describes, and writes a\n"
          "report (report.html) and CSV tables. `deltalab init` writes a file to start\n"
          "from.\n\n"
          "Examples:\n"
          "  deltalab run experiment.toml -o results\n"
          "  deltalab run experiment.toml -o noisy --set model.noise=0.5\n"
          "  deltalab run results/run.json -o rebuilt\n\n"
          "To resume an interrupted run, give the same command again.\n\n"
          "The same seed gives exactly the same tables, whatever --threads or --shard\n"
          "you use, on nearly any computer made since 2013 (its processor needs fused\n"
          "multiply-add). Adding participants does not change the trials of the earlier\n"
          "ones.",
      .options = {{"EXPERIMENT", "FILE",
                   "An experiment file, or the run.json of earlier results to repeat them.", true},
                  output_option(),
                  set_option(),
                  threads_option(),
                  {"--shard", "I/N",
                   "Run only part I of N, such as 2/8, to share the work among computers. It needs "
                   "a seed."},
                  inputs_option(),
                  force_option()},
      .run = run};
}

Command merge_command() {
  return {
      .name = "merge",
      .summary = "Join the parts (shards) of a run that was split among computers",
      .footer =
          "A large experiment can be run in parts, called shards, on several computers.\n"
          "This joins them into the same report and tables that a single run would\n"
          "give.\n\n"
          "Example:\n"
          "  deltalab run experiment.toml --shard 1/2 -o shards/1\n"
          "  deltalab run experiment.toml --shard 2/2 -o shards/2\n"
          "  deltalab merge shards/* -o results",
      .options = {{"SHARD", "DIR",
                   "The folders that deltalab run --shard wrote, one for each part.", true, true},
                  output_option(),
                  inputs_option(),
                  force_option()},
      .run = merge};
}

}  // namespace deltalab
