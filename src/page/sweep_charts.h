// Charts that suit a sweep of any family.
#pragma once

#include <string>
#include <vector>

#include "core/run_summary.h"
#include "core/table.h"
#include "page/page.h"

namespace deltalab {

// The fewest of `swept` that tell the rows of `table` apart, without keys that never change or
// that vary together with others. Numbers come first, and among them those with most values.
std::vector<std::string> telling_keys(const Table& table, const std::vector<std::string>& swept);

// A column of "summary" against the swept keys: lines with intervals, or a heat map where two keys
// each take several numbers. Further keys make panels.
Chart sweep_chart(const RunSummary& run, const std::string& measure);

// Has the chart say so if it draws only some of the sweep's points.
void note_missing_points(const RunSummary& run, Chart& chart);

// A few points of a sweep, for charts that give each point a panel. Without a sweep, the run.
class ShownPoints {
 public:
  // The first `most` points, or as many as `run` has in detail. `run` must outlive this.
  explicit ShownPoints(const RunSummary& run, int64_t most = 8);

  // The rows of these points; an empty table if the run has none of that name.
  Table table(std::string_view name) const;
  // The swept keys that tell these points apart.
  const std::vector<std::string>& keys() const { return keys_; }
  // Adds a chart of one of those tables, with a panel for each point and for each value of the
  // column `panels`, if there is one. An axis without a title gets that of its column's measure. A
  // chart without values is left out, but to name a column that the table lacks is an error.
  void add(Section& section, const std::string& panels, Chart chart) const;
  // A sentence on which points are shown; nothing if all are.
  std::vector<std::string> note() const;

 private:
  const RunSummary& run_;
  Table summary_;
  std::vector<std::string> keys_;
};

// kLog if the column is positive, spans two powers of ten and has most of its values low down.
Scale fitting_scale(const Column& column);

}  // namespace deltalab
