#include "families/habituation/fit/fit.h"

#include "core/text.h"
#include "page/profile_charts.h"
#include "page/run_page.h"

namespace deltalab::habituation::fit {
namespace {

void add_means_chart(Table means, Chart chart, Section& section) {
  if (means.rows() == 0) return;
  chart.y = "looking";
  chart.y_title = "Looking (s)";
  chart.series = {"source"};
  for (const char* column : {"group", "condition", "phase"})
    if (distinct_values(means, column) > 1) chart.facet.emplace_back(column);
  chart.data = std::move(means);
  section.charts.push_back(std::move(chart));
}

Section means_section(const RunSummary& fit) {
  Section section{
      .title = "Infants and model",
      .text = {"The infants' mean looking, with 95% intervals where the data give them, "
               "and what each predictor fits to the same trials. Where infants lack trials, "
               "the means allow for who is missing; means.csv also has the plain ones."}};
  const Table& means = *find_table(fit.tables, "means");
  add_means_chart(means.rows_with("trial"),
                  {.title = "Looking by trial", .x = "trial", .x_title = "Familiarisation trial"},
                  section);
  for (const char* part : {"familiarisation", "test"})
    add_means_chart(rows_where(means, "part", part).rows_with("item"),
                    {.title = fmt::format("Looking at each {} item", part),
                     .mark = Mark::kPoint,
                     .x = "item",
                     .x_title = "Item"},
                    section);
  return section;
}

Section fit_section(const RunSummary& fit) {
  Section section{.title = "How well they fit"};
  if (const Table* comparison = find_table(fit.tables, "comparison"))
    section.tables.push_back(
        {.title = "Held-out infants",
         .caption = "Each infant is predicted from a fit to others. A gain is the error that a "
                    "predictor saves over its baseline, in per cent of the squared error with no "
                    "effect. An interval that includes 0 is a tie.",
         .data = *comparison});
  section.tables.push_back(
      {.title = "The means that were fitted",
       .caption = "r_squared is the share of the variance among the means that is fitted. A row "
                  "with no group is for all.",
       .data = *find_table(fit.tables, "goodness")});
  return section;
}

Section estimates_section(const RunSummary& fit) {
  Section section{.title = "Estimates",
                  .tables = {{.caption = "As in fit.csv, with 95% intervals. Where identified is "
                                         "0, do not report the estimate.",
                              .data = *find_table(fit.tables, "fit")}}};
  if (const Table* rivals = find_table(fit.tables, "rivals"))
    section.tables.push_back({.title = "Rival models", .data = *rivals});
  section.charts = profile_charts(fit);
  return section;
}

}  // namespace

Page fit_page(const RunSummary& fit, const std::vector<std::string>& understood) {
  return {.title = page_title(fit, "A fit to infants' looking"),
          .lead = fit.findings,
          .warnings = fit.warnings,
          .sections = {{.title = "The data, as they were understood", .text = understood},
                       means_section(fit),
                       fit_section(fit),
                       estimates_section(fit),
                       {.title = "Notes on the inputs", .text = fit.notes},
                       parameters_section(fit)}};
}

}  // namespace deltalab::habituation::fit
