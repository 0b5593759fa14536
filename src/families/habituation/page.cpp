#include "families/habituation/page.h"

#include "core/text.h"
#include "families/habituation/headline_measures.h"
#include "families/habituation/hidden_cube.h"
#include "page/sweep_charts.h"

namespace deltalab {
namespace {

constexpr const char* kCourseAxis = "Presentations";
constexpr const char* kShiftItems =
    "C is the correlated test item, which combines features as they were during familiarisation. U "
    "is the uncorrelated one, with familiar features in a new combination, and N the novel one, "
    "with new features. Longer looking at N alone is the featural pattern of younger infants, and "
    "longer looking at U too is the correlational pattern of older ones.";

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

// The rows of named stages. A later phase's control must not be drawn after its final test.
Table by_stage(const Table& course) {
  Table ordered;
  if (has_values(course, "stage"))
    for (const char* stage : {"untrained", "before", "earlier", "final"})
      ordered.append(rows_where(course, "stage", stage));
  return ordered;
}

// With a panel for each group and phase.
void add_chart(const ShownPoints& points, Section& section, Chart chart) {
  const size_t before = section.charts.size();
  const bool has_phases = has_values(chart.data, "phase");
  points.add(section, "group", std::move(chart));
  if (has_phases && section.charts.size() > before)
    section.charts.back().facet.emplace_back("phase");
}

Chart preference_chart(Table preferences) {
  return {.title = "Preferences",
          .caption = habituation::preference_measure("").meaning,
          .mark = Mark::kPoint,
          .data = std::move(preferences),
          .x = "preference",
          .y = "share",
          .series = {"stage"},
          .x_title = "Preference",
          .y_title = "Share of looking",
          .reference = 0.5};
}

Section test_section(const ShownPoints& points, bool learns) {
  Section section{.title = "Looking at test", .text = points.note()};
  if (points.table("shift").rows() > 0) section.text.emplace_back(kShiftItems);
  const Table looking = by_stage(points.table("looking"));
  add_chart(
      points, section,
      {.title = "Looking at each test item",
       .caption = learns ? "Read the final bars against the first ones, which are the control: a "
                           "network looks longer at some items even before familiarisation."
                         : "",
       .mark = Mark::kBar,
       .data = learns || looking.rows() == 0 ? looking : rows_where(looking, "stage", "final"),
       .x = "item",
       .y = "looking",
       .series = learns ? std::vector<std::string>{"stage"} : std::vector<std::string>{},
       .x_title = "Test item"});
  Table preferences = by_stage(points.table("preferences"));
  if (!learns && preferences.rows() > 0) preferences = rows_where(preferences, "stage", "final");
  add_chart(points, section, preference_chart(std::move(preferences)));
  return section;
}

Section between_groups_section(const ShownPoints& points, bool is_sweep) {
  const Table between = points.table("group_contrasts");
  if (between.rows() == 0) return {};
  return {.title = "Contrasts between groups",
          .tables = {{.caption = "The first side less the second, with 95% intervals.",
                      .data = between.rows_with("difference"),
                      .full_table = "group_contrasts.csv"}},
          .collapsed = is_sweep};
}

Section course_section(const ShownPoints& points) {
  Section section{.title = "The course of familiarisation"};
  add_chart(
      points, section,
      {.title = "Looking by trial",
       .caption =
           "Of the infants who are still being familiarised. Fewer than five get no interval.",
       .data = without_wild_intervals(points.table("familiarisation")),
       .x = "trial",
       .y = "looking",
       .details = {"infants"},
       .x_title = "Trial"});
  add_chart(points, section,
            {.title = "Looking at the test items, had the test come sooner",
             .caption = "An infant who has met a criterion keeps its final values.",
             .data = points.table("looking"),
             .x = "presentations",
             .y = "looking",
             .series = {"item"},
             .x_title = kCourseAxis});
  add_chart(points, section,
            {.title = "Shift index",
             .caption = habituation::shift_index_measure().meaning,
             .data = after_the_start(points.table("shift")),
             .x = "presentations",
             .y = "shift_index",
             .x_title = kCourseAxis,
             .y_title = "Shift index",
             .reference = 0.5});
  add_chart(
      points, section,
      {.title = "Contrasts",
       .caption = "The value at 0 presentations is the control: untrained, or before the phase.",
       .data = points.table("contrasts"),
       .x = "presentations",
       .y = "difference",
       .series = {"contrast"},
       .x_title = kCourseAxis,
       .y_title = "Difference in looking",
       .reference = 0});
  Chart preferences = preference_chart(points.table("preferences"));
  preferences.title = "Preferences, had the test come sooner";
  preferences.mark = Mark::kLine;
  preferences.x = "presentations";
  preferences.series = {"preference"};
  preferences.x_title = kCourseAxis;
  add_chart(points, section, std::move(preferences));
  return section;
}

Section representations_section(const RunSummary& run) {
  const ShownPoints first(run, 1);
  const Table units = first.table("output_units");
  if (units.rows() == 0) return {};
  Section section{
      .title = "Inside the networks",
      .text = {fmt::format(
          "The example is one network{}{}; choose it with output.example.",
          run.swept.empty() ? "" : " at the sweep's first point",
          find_table(run.tables, "phases") == nullptr ? "" : ", in the last phase")},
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

Section reconstructions_section(std::span<const habituation::ModelKind* const> kinds) {
  Section section{.title = "About the models"};
  for (const habituation::ModelKind* kind : kinds)
    if (!kind->reconstruction.empty())
      section.text.push_back(
          fmt::format("{}. {}: {}.", kind->about.name, kind->about.citation, kind->reconstruction));
  return section;
}

// The final values in one of the run's tables, with a row for each model.
void add_by_model(const RunSummary& run, const std::string& table, Chart chart, Section& section) {
  const Table* whole = find_table(run.tables, table);
  if (whole == nullptr) return;
  chart.data = rows_where(*whole, "stage", "final");
  if (!has_values(chart.data, chart.x)) return;
  chart.mark = Mark::kPoint;
  chart.y = "model.kind";
  chart.y_title = "Model";
  if (has_values(chart.data, "group")) chart.series = {"group"};
  if (has_values(chart.data, "phase")) chart.facet.emplace_back("phase");
  section.charts.push_back(std::move(chart));
}

}  // namespace

void refine_habituation_sweep(const RunSummary& run, Section& section) {
  // With other keys the usual charts serve, and only the first points have these tables.
  const Table& summary = *find_table(run.tables, "summary");
  if (run.models.size() < 2 || run.models.size() != summary.rows() ||
      run.detailed_points < run.points)
    return;
  Section comparison{.title = "The models side by side",
                     .text = {"Each model looks in its own units, so they are compared by measures "
                              "that have none."}};
  add_by_model(run, "preferences",
               {.title = "Preferences, by model",
                .caption = habituation::preference_measure("").meaning,
                .x = "share",
                .facet = {"preference"},
                .x_title = "Share of looking",
                .reference = 0.5},
               comparison);
  add_by_model(run, "shift",
               {.title = "Shift index, by model",
                .caption = habituation::shift_index_measure().meaning,
                .x = "shift_index",
                .x_title = "Shift index",
                .reference = 0.5},
               comparison);
  comparison.text.insert(comparison.text.end(), section.text.begin(), section.text.end());
  if (!comparison.charts.empty()) section = std::move(comparison);
}

std::vector<Section> habituation_sections(const RunSummary& run,
                                          std::span<const habituation::ModelKind* const> kinds) {
  const bool learns = is_among(mapped(kinds, &habituation::ModelKind::learns), true);
  const ShownPoints points(run);
  return {
      reconstructions_section(kinds),
      test_section(points, learns),
      between_groups_section(points, !run.swept.empty()),
      learns ? course_section(points) : Section(),
      representations_section(run),
      {.title = "How the features were coded",
       .tables = {{.data = ShownPoints(run, 1).table("features"), .full_table = "features.csv"}},
       .collapsed = true}};
}

}  // namespace deltalab
