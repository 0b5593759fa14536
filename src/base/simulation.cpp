#include "base/simulation.h"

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
       .help = "Simulated participants at each sweep point. Each is one network."},
      {.key = "seed",
       .accepts = kInteger,
       .range = {0, 0x1p53 - 1},
       .help = "The same seed gives the same tables. Unset: one is drawn, and recorded in "
               "run.json."},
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

}  // namespace deltalab
