#include "claims/page.h"

#include "core/text.h"

namespace deltalab {

std::string verdict_counts(const Table& claims) {
  const auto count = [&](const char* verdict) {
    return claims.rows() == 0 ? 0 : rows_where(claims, "verdict", verdict).rows();
  };
  return fmt::format("Verdicts on {}: {} hold, {} fail, {} not run.",
                     counted(claims.rows(), "claim"), count("holds"), count("fails"),
                     count("not run"));
}

void link_claim(RowWriter row, const std::string& experiment, const std::string& report,
                const std::string& figure, bool figure_draws_it) {
  const char* name = figure_draws_it ? "figure" : "related figure";
  row.text("see", figure.empty() ? "" : name)
      .text("figure_link", figure.empty() ? "" : "#" + figure)
      .text("experiment", experiment)
      .text("report_link", report);
}

TableView claims_view(Table claims, std::vector<std::string> columns) {
  columns.insert(columns.end(), {"see", "experiment"});
  const size_t rows = claims.rows();
  return {.data = std::move(claims),
          .columns = std::move(columns),
          .most_rows = rows,
          .links = {{"see", "figure_link"}, {"experiment", "report_link"}}};
}

Page replication_page(const Table& claims, std::vector<Section> studies,
                      std::vector<std::string> warnings) {
  Page page{.title = "Studies and their claims",
            .lead = {verdict_counts(claims),
                     "Each claim's test is fixed in its study's file. It holds only if the whole "
                     "95% interval of the measured value lies where the claim needs it. The "
                     "intervals are the simulation's precision, not differences between people.",
                     "A reconstruction rests on settings that could not be checked against its "
                     "source, so its verdicts are about this version of the study."},
            .warnings = std::move(warnings),
            .sections = std::move(studies)};
  if (claims.rows() == 0) return page;
  if (page.sections.size() == 1) page.title = page.sections[0].title;
  TableView all = claims_view(claims, {"study", "claim", "verdict", "measured", "source", "basis"});
  all.caption = "Each study's section gives the tests in full, as does claims.csv.";
  Section failures{.title = "Claims that fail"};
  if (Table failed = rows_where(claims, "verdict", "fails"); failed.rows() > 0)
    failures.tables = {
        claims_view(std::move(failed), {"study", "claim", "measured", "test", "note"})};
  page.sections.insert(page.sections.begin(), {failures, {.title = "Claims", .tables = {all}}});
  return page;
}

}  // namespace deltalab
