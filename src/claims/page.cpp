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
  const TableView overview{
      .caption = "Each study's section gives the tests in full, as does claims.csv.",
      .data = claims,
      .columns = {"study", "claim", "source", "measured", "verdict", "basis"},
      .most_rows = claims.rows()};
  page.sections.insert(page.sections.begin(), Section{.title = "Claims", .tables = {overview}});
  return page;
}

}  // namespace deltalab
