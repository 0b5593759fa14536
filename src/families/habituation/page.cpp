#include "families/habituation/page.h"

#include "families/habituation/hidden_cube.h"
#include "page/sweep_charts.h"

namespace deltalab {
namespace {

constexpr const char* kCourseAxis = "Presentations";

Table after_the_start(const Table& course) {
  std::vector<size_t> rows;
  for (size_t row = 0; row < course.rows(); ++row)
    if (course.require("presentations").values[row] > 0) rows.push_back(row);
  return course.select_rows(rows);
}

// The interval of the last two or three infants is so wide that it would flatten the curve.
Table without_wild_intervals(Table trials) {
  constexpr int kFewestInfants = 5;
  for (Column& column : trials.columns)
    if (column.meaning.role == ColumnRole::kLower || column.meaning.role == ColumnRole::kUpper)
      for (size_t row = 0; row < trials.rows(); ++row)
        if (trials.require("infants").values[row] < kFewestInfants) column.values[row] = kMissing;
  return trials;
}

Section test_section(const ShownPoints& points, bool learns) {
  Section section{.title = "Looking at test", .text = points.note()};
  const Table looking = points.table("looking").rows_with("stage");
  points.add(
      section, "group",
      {.title = "Looking at each test item",
       .caption = learns ? "Read the final bars against the untrained ones: a network looks longer "
                           "at some items before it has learnt anything."
                         : "",
       .mark = Mark::kBar,
       .data = learns ? looking : rows_where(looking, "stage", "final"),
       .x = "item",
       .y = "looking",
       .series = learns ? std::vector<std::string>{"stage"} : std::vector<std::string>{},
       .x_title = "Test item"});
  return section;
}

Section course_section(const ShownPoints& points) {
  Section section{.title = "The course of familiarisation"};
  points.add(
      section, "group",
      {.title = "Looking by trial",
       .caption =
           "Of the infants who are still being familiarised. Fewer than five get no interval.",
       .data = without_wild_intervals(points.table("familiarisation")),
       .x = "trial",
       .y = "looking",
       .details = {"infants"},
       .x_title = "Trial"});
  points.add(section, "group",
             {.title = "Looking at the test items, had the test come sooner",
              .caption = "An infant who has met a criterion keeps its final values.",
              .data = points.table("looking"),
              .x = "presentations",
              .y = "looking",
              .series = {"item"},
              .x_title = kCourseAxis});
  points.add(
      section, "group",
      {.title = "Shift index",
       .caption =
           "(U - C) / (N - C) of the mean looking times: near 0 is the featural pattern, and "
           "near 1 the correlational. There is no index where N and C do not clearly differ.",
       .data = after_the_start(points.table("shift")),
       .x = "presentations",
       .y = "shift_index",
       .x_title = kCourseAxis,
       .y_title = "Shift index",
       .reference = 0.5});
  points.add(section, "group",
             {.title = "Contrasts",
              .caption = "The value at 0 presentations is the untrained control.",
              .data = points.table("contrasts"),
              .x = "presentations",
              .y = "difference",
              .series = {"contrast"},
              .x_title = kCourseAxis,
              .y_title = "Difference in looking",
              .reference = 0});
  return section;
}

Section representations_section(const RunSummary& run) {
  const ShownPoints first(run, 1);
  const Table units = first.table("output_units");
  if (units.rows() == 0) return {};
  Section section{
      .title = "Inside the networks",
      .text = {fmt::format("The example is one network{}; choose it with output.example.",
                           run.swept.empty() ? "" : " at the sweep's first point")},
      .tables = {{.title = "The output units' biases",
                  .caption = "cuts_space is the share of networks in which the hidden units can "
                             "turn the output both on and off.",
                  .data = units,
                  .columns = {"presentations", "feature", "example_bias", "bias", "cuts_space"},
                  .most_rows = 24,
                  .full_table = "output_units.csv"}}};
  if (has_values(units, "group"))
    section.tables[0].columns.insert(section.tables[0].columns.begin(), "group");
  const Table hidden = first.table("example_hidden");
  if (has_values(hidden, "hidden1"))
    section.charts.push_back(hidden_cube_chart(hidden, units));
  else if (hidden.rows() > 0)
    section.charts.push_back(components_chart(rows_where(hidden, "stage", "final")));
  return section;
}

}  // namespace

std::vector<Section> habituation_sections(const RunSummary& run, bool learns) {
  const ShownPoints points(run);
  return {
      test_section(points, learns),
      learns ? course_section(points) : Section(),
      representations_section(run),
      {.title = "How the features were coded",
       .tables = {{.data = ShownPoints(run, 1).table("features"), .full_table = "features.csv"}},
       .collapsed = true}};
}

}  // namespace deltalab
