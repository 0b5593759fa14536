// An experiment file or a run.json, and then the files that it names. The file "set" holds what
// --set would, one a line. One participant is begun.
#include "core/plan.h"
#include "core/text.h"
#include "formats/json.h"
#include "harness.h"
#include "jobs/source.h"

namespace deltalab::fuzz {

void try_input(std::string_view input) {
  ConfinedInputs inputs(input);
  ExperimentSource source =
      parse_experiment(*inputs.bytes(""), input.starts_with('{') ? "run.json" : "experiment.toml");
  if (inputs.exists("set"))
    for (const std::string& line : split(*inputs.bytes("set"), '\n'))
      apply_assignment(source, line);
  const Plan plan(with_seed(source.settings, kNoSystem, 1), source.families, inputs,
                  impatient_monitor(4));
  to_json(plan.outline().parameters);

  const int64_t point = plan.chunk(0).point;
  const auto simulation = plan.simulation(point);
  ChunkResult result = simulation->simulate({1, 1}, impatient_monitor(30));
  plan.conform(point, result.tables);
  PointSummary summary = simulation->summarise(result.tally);
  plan.conform(point, summary.tables);
}

}  // namespace deltalab::fuzz
