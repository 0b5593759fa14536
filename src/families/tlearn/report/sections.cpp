#include "families/tlearn/report/sections.h"

#include "core/lists.h"

namespace deltalab::tlearn {

Table last_phase_of(const ShownPoints& points, std::string_view name) {
  const Table phases = points.table("phases");
  Table table = points.table(name);
  if (phases.rows() == 0 || table.rows() == 0) return table;
  return rows_where(table, "phase", phases.require("phase").text(phases.rows() - 1));
}

std::string main_measure(const RunSummary& run) {
  return is_among(run.headline, "accuracy") ? "accuracy" : "error";
}

std::string measure_title(const std::string& measure) {
  return measure == "accuracy" ? "Share right" : "RMS error";
}

bool example_differs(const Table& table, const char* mean) {
  return has_values(table, "example") &&
         table.require("example").values != table.require(mean).values;
}

Table with_unit_names(Table table) {
  Column units{"unit", ColumnType::kText};
  const Column* names = table.find("name");
  for (size_t row = 0; row < table.rows(); ++row) {
    const std::string node = table.require("node").text(row);
    units.add_text(names == nullptr || names->missing(row) ? node : node + " " + names->text(row));
  }
  table.columns.push_back(std::move(units));
  return table;
}

}  // namespace deltalab::tlearn
