#include "families/naming/fit/fit.h"

#include <cmath>

#include "page/profile_charts.h"
#include "page/run_page.h"

namespace deltalab::naming::fit {
namespace {

constexpr const char* kTimeTitle = "Naming time (ms)";

// A line for each source and, where `panels` varies, a panel for each of its values.
Chart curves_chart(const Table& curves, const std::string& x, const std::string& panels) {
  Chart chart{.data = curves, .x = x, .y = "rt", .series = {"source"}, .y_title = kTimeTitle};
  constexpr size_t kMostPanels = 12;
  const size_t count = distinct_values(curves, panels);
  if (count > 1 && count <= kMostPanels) chart.facet = {panels};
  return chart;
}

Section data_section(const RunSummary& fit, const std::vector<std::string>& understood) {
  return {.title = "The data, as they were understood",
          .text = understood,
          .tables = {{.caption = "Plain means of the scored trials, with no model in them. Check "
                                 "them against your own analysis.",
                      .data = *find_table(fit.tables, "means"),
                      .full_table = "means.csv"}}};
}

Section curves_section(const RunSummary& fit) {
  Section section{
      .title = "People and model",
      .text = {"Mean times of the scored trials, and what each predictor fits to the same trials. "
               "All three predictors have an intercept for each word and for each person's "
               "session, and a trend over trials; \"no effect\" has nothing more. People's 95% "
               "intervals leave out their differences in overall speed."}};
  if (find_table(fit.tables, "pilot")->require("scale").text(0) == "log")
    section.text.emplace_back("Log times were fitted, so these are geometric means.");
  if (find_table(fit.tables, "trials")->find("times_named") != nullptr)
    section.text.emplace_back(
        "Since words repeat, they also have a curve for the speeding with repetition. In cycles, "
        "the model is drawn without it: its own speeding is part of what it predicts.");
  if (const Table* conditions = find_table(fit.tables, "conditions")) {
    const bool by_cycle = distinct_values(*conditions, "cycle") > 1;
    Chart chart = by_cycle ? curves_chart(*conditions, "cycle", "condition")
                           : curves_chart(*conditions, "condition", "cycle");
    chart.title = by_cycle ? "By cycle" : "By condition";
    chart.x_title = by_cycle ? "Cycle" : "Condition";
    section.charts.push_back(chart);
  }
  Chart chart = curves_chart(*find_table(fit.tables, "positions"), "ordinal_position", "session");
  chart.title = "By ordinal position";
  chart.x_title = "Ordinal position in the set";
  section.charts.push_back(chart);
  return section;
}

// Where y equals x, over the range of x.
Table diagonal(const Column& x) {
  double least = 0;
  double most = 0;
  for (const double value : x.values) {
    least = std::fmin(least, value);
    most = std::fmax(most, value);
  }
  Table line;
  if (least < most)
    line.add_row()
        .real("x", least)
        .real("y", least)
        .real("x2", most)
        .real("y2", most)
        .integer("dashed", 1);
  return line;
}

Section held_out_section(const RunSummary& fit) {
  const Table& comparison = *find_table(fit.tables, "comparison");
  return {.title = "Held-out people",
          .text = {"Each person's times are predicted from a fit to other people. A gain is the "
                   "error that a predictor saves over its baseline, in per cent of the squared "
                   "error with no effect."},
          .tables = {{.caption = "95% intervals in brackets, paired within people. An interval "
                                 "that includes 0 is a tie.",
                      .data = comparison}},
          .charts = {{.title = "Each person's gain over no effect",
                      .caption = "A point for each person. The model suits those above the "
                                 "diagonal better than position does.",
                      .mark = Mark::kPoint,
                      .data = *find_table(fit.tables, "participants"),
                      .x = "position_gain",
                      .y = "model_gain",
                      .details = {"participant"},
                      .x_title = "Ordinal position (%)",
                      .y_title = "Model (%)",
                      .segments = diagonal(
                          find_table(fit.tables, "participants")->require("position_gain"))}}};
}

Section slopes_section(const RunSummary& fit) {
  Section section{.title = "Slopes",
                  .text = {"The slope is how much slower people are for each unit of a predictor. "
                           "Beside position, it is the same in one "
                           "regression with ordinal position: if it is above 0, the predictor adds "
                           "something to a straight effect of position."},
                  .tables = {{.caption = "With 95% intervals over people.",
                              .data = *find_table(fit.tables, "slopes")}}};
  const Table people =
      rows_where(*find_table(fit.tables, "person_slopes"), "predictor", "position");
  constexpr size_t kMostDrawn = 60;
  if (has_values(people, "slope") && people.rows() <= kMostDrawn) {
    section.charts.push_back(
        {.title = "Each person's slowing with ordinal position",
         .caption = "With 95% intervals. person_slopes.csv also has the other predictors' slopes.",
         .mark = Mark::kPoint,
         .data = people,
         .x = "slope",
         .y = "participant",
         .x_title = "Slope (" + section.tables[0].data.require("unit").text(0) + ")",
         .y_title = "Participant",
         .reference = 0});
    if (people.find("group") != nullptr) section.charts.back().series = {"group"};
  }
  for (const auto& [name, title] :
       {std::pair{"groups", "The mean of people's slopes in each group"},
        {"contrasts", "One group less another"}})
    if (const Table* table = find_table(fit.tables, name))
      section.tables.push_back({.title = title, .data = *table});
  return section;
}

Section estimates_section(const RunSummary& fit) {
  const Table& estimates = *find_table(fit.tables, "fit");
  Section section{.title = "Estimates",
                  .tables = {{.caption = "As in fit.csv, with 95% intervals. Where identified is "
                                         "0, do not report the estimate.",
                              .data = estimates}}};
  if (const Table* rivals = find_table(fit.tables, "rivals"))
    section.tables.push_back({.title = "Rival models", .data = *rivals});
  section.charts = profile_charts(fit);
  if (const Table* errors = find_table(fit.tables, "errors"))
    section.charts.push_back({.title = "Errors",
                              .mark = Mark::kBar,
                              .data = *errors,
                              .x = "error_type",
                              .y = "percent",
                              .series = {"source"},
                              .x_title = "Type of error",
                              .y_title = "Target trials (%)"});
  return section;
}

}  // namespace

Page fit_page(const RunSummary& fit, const std::vector<std::string>& understood) {
  const TableView summary{.caption = "As in summary.csv.",
                          .data = *find_table(fit.tables, "summary"),
                          .transposed = true};
  return {.title = page_title(fit, "A fit to people's naming"),
          .lead = fit.findings,
          .warnings = fit.warnings,
          .sections = {data_section(fit, understood),
                       curves_section(fit),
                       held_out_section(fit),
                       slopes_section(fit),
                       estimates_section(fit),
                       {.title = "Summary", .tables = {summary}},
                       {.title = "Notes on the inputs", .text = fit.notes},
                       parameters_section(fit)}};
}

}  // namespace deltalab::naming::fit
