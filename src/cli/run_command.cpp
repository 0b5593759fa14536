// `run`, and `merge`, which ends a run that was cut into shards.
#include "app/run.h"
#include "app/shards.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/terminal.h"
#include "formats/unicode.h"

namespace deltalab {
namespace {

void print_sweep(const Digest& digest) {
  constexpr int64_t kRowsShown = 20;
  std::vector<std::string> columns = digest.swept;
  columns.insert(columns.end(), digest.headline.begin(), digest.headline.end());
  fmt::print(
      "Ran {}{}.\n\n{}", counted(digest.points, "sweep point"),
      digest.skipped > 0 ? fmt::format(", and skipped {} as impossible", digest.skipped) : "",
      aligned(*find_table(digest.tables, "summary"), columns, kRowsShown));
  if (digest.points > kRowsShown) fmt::print("  ... summary.csv has every point.\n");
}

void print_digest(const Digest& digest, const Destination& destination, const Monitor& monitor) {
  print_findings(digest, monitor);
  if (digest.swept.empty())
    fmt::print("{}", wrapped("Intervals show the simulation's precision, not how people differ."));
  else
    print_sweep(digest);
  print_where(destination);
}

void run(const Arguments& arguments, const Monitor& monitor) {
  const int threads = threads_from(arguments);
  const ExperimentSource source = experiment_from(arguments);
  const Destination destination = destination_from(arguments);
  if (!arguments.has("--shard")) {
    print_digest(run_to_folder(source, destination, {threads}, monitor), destination, monitor);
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
  print_digest(merge_shards(folders, arguments.text("--inputs"), destination, monitor), destination,
               monitor);
}

}  // namespace

Command run_command() {
  return {
      .name = "run",
      .summary = "Run an experiment",
      .footer =
          "Examples:\n"
          "  deltalab run experiment.toml -o results\n"
          "  deltalab run experiment.toml -o noisy --set model.noise=0.5\n"
          "  deltalab run results/run.json -o rebuilt\n\n"
          "With a seed, the tables are the same to the byte for any --threads or --shard, on\n"
          "every processor with a fused multiply-add, and a participant's trials do not depend\n"
          "on how many others there are. To resume an interrupted run, give the same command.",
      .options = {{"EXPERIMENT", "FILE", "An experiment file, or an earlier run.json.", true},
                  output_option(),
                  set_option(),
                  threads_option(),
                  {"--shard", "I/N", "Do only part I of N, counted from 1. It needs a seed."},
                  inputs_option(),
                  force_option()},
      .run = run};
}

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the shards of a run",
          .footer = "Example:\n  deltalab merge shards/* -o results",
          .options = {{"SHARD", "DIR", "The folders that run --shard wrote.", true, true},
                      output_option(),
                      inputs_option(),
                      force_option()},
          .run = merge};
}

}  // namespace deltalab
