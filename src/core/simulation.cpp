#include "core/simulation.h"

#include <cmath>

#include "core/text.h"

namespace deltalab {

std::vector<Parameter> common_parameters() {
  return {
      {.key = "format",
       .accepts = kInteger,
       .range = {1, 1},
       .fallback = 1,
       .help = "The version of the experiment-file format."},
      {.key = "participants",
       .accepts = kInteger,
       .range = {1, 1e8},
       .fallback = 100,
       .help = "Simulated participants at each sweep point. Each is one network.",
       .label = "Simulated participants"},
      {.key = "seed",
       .accepts = kInteger,
       .range = {0, 0x1p53 - 1},
       .help = "The same seed gives the same tables. Unset: one is drawn, and recorded in "
               "run.json.",
       .label = "Seed"},
      {.key = "sweep",
       .accepts = kSection,
       .help = "Keys to vary, each with a list of values or a range. Every combination is run."},
      {.key = "output.trials",
       .accepts = kBoolean,
       .fallback = true,
       .help = "Whether to write trials.csv, which is by far the largest table."},
      {.key = "output.verbatim",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Write text that a spreadsheet would run as a formula (=1+1) without the "
               "protecting apostrophe."},
  };
}

Parameter example_parameter() {
  return {.key = "output.example",
          .accepts = kInteger,
          .range = {1, 1e8},
          .fallback = 1,
          .help = "The participant whose weights and hidden states the report shows."};
}

int64_t read_example(const Parameters& parameters) {
  const int64_t example = parameters.integer("output.example");
  if (example > parameters.integer("participants"))
    reject(parameters.where("output.example"), "output.example is {}, but participants is only {}",
           example, parameters.integer("participants"));
  return example;
}

void tally_divergence(int64_t patterns, Tally& tally) {
  tally.cell("diverged after").add(patterns);
}

Moments divergences(const Tally& everyone) { return everyone.at("diverged after"); }

void report_divergence(const Tally& everyone, double survivors, const std::string& cause,
                       PointSummary& summary) {
  const Moments diverged = divergences(everyone);
  if (diverged.count == 0) return;
  const std::string message =
      fmt::format("{} of {} diverged, after {} on average{}: {}", std::llround(diverged.count),
                  counted(survivors + diverged.count, "network"),
                  counted(std::llround(diverged.mean()), "sweep"),
                  survivors > 0 ? ", and the means are of the others" : "", cause);
  if (survivors > 0)
    summary.warnings.insert(summary.warnings.begin(), message);
  else
    summary.failure = message;
}

}  // namespace deltalab
