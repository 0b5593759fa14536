// The keys of a design, and then its files: words, categories, norms. The design is begun.
#include "families/naming/design/design.h"

#include "harness.h"
#include "jobs/source.h"
#include "page/page.h"

namespace deltalab::fuzz {

void try_input(std::string_view input) {
  ConfinedInputs inputs(input);
  const ExperimentSource source = parse_experiment(*inputs.bytes(""), "design.toml");
  const Monitor monitor = impatient_monitor(2000);
  const auto no_pictures = [](const design::Materials& materials) {
    return std::vector<std::string>(materials.word_table.rows());
  };
  const DesignContext context{source.families, inputs, monitor, no_pictures};
  const Design design = make_design(source.settings, context).result();
  require(!design_page(design).sections.empty(), "a design has a report");
}

}  // namespace deltalab::fuzz
