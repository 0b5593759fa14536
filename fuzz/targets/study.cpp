// A study.toml. Whichever experiment a claim or a figure names, it gets one small naming sweep.
#include "claims/judge.h"
#include "core/runner.h"
#include "formats/toml.h"
#include "harness.h"
#include "jobs/families.h"
#include "page/chart_json.h"

namespace deltalab::fuzz {
namespace {

std::vector<Table> small_sweep() {
  constexpr std::string_view kExperiment = R"(
    participants = 2
    seed = 1
    vocabulary.synthetic = { groups = 2, words_per_group = 2, features = 4, shared = 2 }
    procedure = { kind = "blocked-cyclic", cycles = 2 }
    sweep = { "model.noise" = [0, 0.03, 0.1], "model.kind" = ["seip-extended", "oppenheim"] }
  )";
  ConfinedInputs inputs("");
  const Plan plan(parse_toml(kExperiment, "experiment.toml"), built_in_families(), inputs, {});
  return run_in_memory(plan, {}, {}).result().tables;
}

// A refusal of one claim should not hide the claims after it.
void despite_refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError&) {
    return;
  }
}

}  // namespace

void try_input(std::string_view input) {
  static const std::vector<Table> tables = small_sweep();
  const Study study = read_study("study", parse_toml(input, "study.toml"));
  StudyResults results;
  for (const Claim& claim : study.claims) {
    results.try_emplace(claim.rows.experiment, tables);
    describe_test(claim);
    despite_refusal([&] { judge(claim, results); });
  }
  for (const Figure& figure : study.figures) {
    results.try_emplace(figure.rows.experiment, tables);
    despite_refusal([&] {
      chart_json(chart_from_settings(figure.chart, selected_table(results, figure.rows, {}),
                                     selection_keys()));
    });
  }
}

}  // namespace deltalab::fuzz
