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

void refine_tlearn_sweep(const RunSummary& run, Section& section) {
  const ShownPoints all(run, run.points);
  const Table kinds = tlearn::last_phase_of(all, "kinds");
  constexpr size_t kMostKinds = 8;
  if (run.detailed_points < run.points || all.keys().empty() || kinds.rows() == 0 ||
      distinct_values(kinds, "kind") > kMostKinds)
    return;
  const std::string measure = tlearn::main_measure(run);
  const std::string& key = all.keys()[0];
  section.charts.insert(
      section.charts.begin(),
      {.title = "Each kind across the sweep",
       .mark = kinds.require(key).type == ColumnType::kText ? Mark::kPoint : Mark::kLine,
       .data = kinds,
       .x = key,
       .y = measure,
       .series = {"kind"},
       .facet = {all.keys().begin() + 1, all.keys().end()},
       .y_title = tlearn::measure_title(measure)});
}

}  // namespace deltalab
