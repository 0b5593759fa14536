#include "families/tlearn/page.h"

#include "families/tlearn/report/sections.h"

namespace deltalab {

std::vector<Section> tlearn_sections(const RunSummary& run) {
  const ShownPoints first(run, 1);
  if (first.table("layers").rows() == 0) return {};
  const ShownPoints points(run);
  return {tlearn::learning_section(run, points), tlearn::test_section(run, points),
          tlearn::network_section(first), tlearn::example_section(run, first)};
}

}  // namespace deltalab
