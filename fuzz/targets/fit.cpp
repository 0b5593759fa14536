// An experiment, and then its materials and people's data. The fit is begun.
#include "harness.h"
#include "jobs/source.h"
#include "page/page.h"

namespace deltalab::fuzz {

void try_input(std::string_view input) {
  ConfinedInputs inputs(input);
  const ExperimentSource source = parse_experiment(*inputs.bytes(""), "experiment.toml");
  const Settings experiment = with_seed(source.settings, kNoSystem, 1);
  const Family& family = family_of(experiment, source.families);
  if (!family.fit) return;
  const Parameters parameters(experiment, family.keys_for(experiment));
  const Monitor monitor = impatient_monitor(300);
  const OnUnderstood ignore = [](const std::vector<std::string>& /*sentences*/) {};
  const RunSummary fit = family.fit(family, parameters, inputs, monitor, ignore).result();
  require(!family.fit_page(fit, {}).sections.empty(), "a fit has a report");
}

}  // namespace deltalab::fuzz
