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
       .help = "The version of the file format that this experiment is written in. There is only "
               "one so far, so you need not change it."},
      {.key = "participants",
       .accepts = kInteger,
       .range = {1, 1e8},
       .fallback = 100,
       .help = "How many simulated participants take part, each of them a separate network. More "
               "of them give more precise means and a longer run. If you vary settings in a sweep, "
               "each combination gets this many.",
       .label = "Simulated participants"},
      {.key = "seed",
       .accepts = kInteger,
       .range = {0, 0x1p53 - 1},
       .help = "The number from which all random choices follow, so that the same seed gives the "
               "same results again. If left out, a seed is drawn at random and recorded with the "
               "results, in run.json.",
       .label = "Seed"},
      {.key = "sweep",
       .accepts = kSection,
       .help = "Settings to compare, each with a list or a range of values, such as three learning "
               "rates. The experiment is run once for every combination of those values. If left "
               "out, it is run once."},
      {.key = "output.title",
       .accepts = kText,
       .help = "A title for the report, such as \"Experiment 2, with fillers\". If left out, the "
               "title names the task and the model."},
      {.key = "output.trials",
       .accepts = kBoolean,
       .fallback = true,
       .help = "Whether the results include trials.csv, which has a row for every trial of every "
               "participant. It is by far the largest table, so turn it off if you need only the "
               "summaries."},
      {.key = "output.verbatim",
       .accepts = kBoolean,
       .fallback = false,
       .help = "Whether text such as -ing or =1+1, which a spreadsheet would take for a formula, "
               "is written to the tables unchanged. Normally it gets an apostrophe in front, to "
               "protect it."},
  };
}

Parameter example_parameter() {
  return {.key = "output.example",
          .accepts = kInteger,
          .range = {1, 1e8},
          .fallback = 1,
          .help =
              "The number of the participant whose weights and hidden activations the report shows "
              "as an example. Change it to look inside another network."};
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
