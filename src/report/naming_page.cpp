#include "report/naming_page.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "report/naming_measures.h"
#include "report/sweep_charts.h"

namespace deltalab {
namespace {

constexpr size_t kMostWordsNamed = 48;
// A chart of fewer errors would show only chance.
constexpr double kLeastErrorShare = 0.005;
constexpr double kLeastPerseverations = 10;  // at the commonest lag
double largest_in(const Table& table, const char* name) {
  double largest = 0;
  if (const Column* column = table.find(name))
    for (const double value : column->values) largest = std::fmax(largest, value);
  return largest;
}

// The `most` rows with the largest `measure`, largest first.
Table largest_rows(const Table& table, const char* measure, size_t most) {
  const Column& column = table.require(measure);
  std::vector<size_t> rows(table.rows());
  std::iota(rows.begin(), rows.end(), 0);
  std::erase_if(rows, [&](size_t row) { return column.missing(row); });
  std::sort(rows.begin(), rows.end(), [&](size_t a, size_t b) {
    return std::pair(-column.values[a], a) < std::pair(-column.values[b], b);
  });
  rows.resize(std::min(rows.size(), most));
  return table.select_rows(rows);
}

// Adds `chart` if the run measured what it shows, with a panel for each point and phase.
void add_by_phase(Section& section, const ShownPoints& points, Chart chart) {
  if (!has_values(chart.data, chart.x) || !has_values(chart.data, chart.y)) return;
  chart.facet = points.keys();
  if (chart.x != "phase" && has_values(chart.data, "phase")) chart.facet.emplace_back("phase");
  section.charts.push_back(std::move(chart));
}

void add_blocked_charts(Section& section, const ShownPoints& points) {
  add_by_phase(
      section, points,
      {.title = "Boosts by trial",
       .caption = "Correct trials only. In a homogeneous block the words are related, and in a "
                  "heterogeneous one they are not. Each cycle shows every word of the block once.",
       .data = points.table("curves"),
       .x = "trial_in_block",
       .y = "boosts",
       .series = {"condition"},
       .details = {"cycle"},
       .x_title = "Trial in the block",
       .y_title = kBoostsAxis});
  add_by_phase(
      section, points,
      {.title = "Interference by cycle",
       .caption = "Homogeneous less heterogeneous blocks. Above 0, related words slow naming.",
       .data = points.table("cycles"),
       .x = "cycle",
       .y = "interference",
       .details = {"homogeneous", "heterogeneous"},
       .x_title = "Cycle",
       .y_title = "Interference (boosts)",
       .reference = 0});
}

void add_sequence_charts(Section& section, const ShownPoints& points) {
  add_by_phase(
      section, points,
      {.title = "Boosts by ordinal position",
       .caption = "Correct trials only. A word's position counts the members of its set so far.",
       .data = points.table("positions"),
       .x = "ordinal_position",
       .y = "boosts",
       .x_title = "Ordinal position in the set",
       .y_title = kBoostsAxis});
  add_by_phase(
      section, points,
      {.title = "Slowing by lag",
       .caption = "How much slower a word is than the previous member of its set. A flat line "
                  "means that interference does not fade over the trials between them.",
       .data = points.table("lags"),
       .x = "lag",
       .y = "step",
       .x_title = "Trials in between",
       .y_title = "Slowing (boosts)",
       .reference = 0});
  add_by_phase(section, points,
               {.title = "Boosts by condition",
                .caption = "Correct trials only.",
                .mark = Mark::kPoint,
                .data = points.table("conditions"),
                .x = "boosts",
                .y = "condition",
                .x_title = kBoostsAxis,
                .y_title = "Condition"});
  const Table sequence = points.table("sequence");
  Chart by_trial{.title = "Boosts through the list",
                 .caption = "Correct trials only.",
                 .data = sequence,
                 .x = "trial",
                 .y = "boosts",
                 .x_title = "Trial",
                 .y_title = kBoostsAxis};
  if (has_values(sequence, "word")) by_trial.details = {"word"};
  add_by_phase(section, points, by_trial);
}

Section phases_section(const ShownPoints& points) {
  Section section{.title = "Phases"};
  const Table phases = points.table("phases");
  for (const char* column : {"interference", "slope", "boosts"}) {
    const NamingMeasure& measure = *naming_measure(column);
    add_by_phase(section, points,
                 {.title = fmt::format("{}, by phase", measure.title),
                  .caption = measure.meaning,
                  .mark = Mark::kPoint,
                  .data = phases,
                  .x = "phase",
                  .y = column,
                  .x_title = "Phase",
                  .y_title = measure.axis,
                  .reference = measure.no_effect});
  }
  return section;
}

void add_set_charts(Section& section, const ShownPoints& points) {
  const Table sets = points.table("sets");
  for (const char* column : {"interference", "slope"}) {
    const NamingMeasure& measure = *naming_measure(column);
    add_by_phase(section, points,
                 {.title = "Interference by set",
                  .caption = measure.meaning,
                  .mark = Mark::kPoint,
                  .data = sets,
                  .x = column,
                  .y = "set",
                  .details = {"d_a", "words"},
                  .x_title = measure.axis,
                  .y_title = "Set",
                  .reference = 0});
    if (distinct_values(sets, "d_a") < 2 || !points.keys().empty()) continue;
    add_by_phase(
        section, points,
        {.title = "Interference against dissimilarity",
         .caption = "A point for each set. The lower its D_A, the more alike its words are.",
         .mark = Mark::kPoint,
         .data = sets,
         .x = "d_a",
         .y = column,
         .label = sets.rows() <= 12 ? "set" : "",
         .details = {"set", "words"},
         .x_title = kDissimilarityAxis,
         .y_title = measure.axis});
  }
  if (!section.charts.empty())
    section.text = {
        "Predictions for single sets and words have not been validated against people."};
}

void add_word_charts(Section& section, const ShownPoints& points) {
  const Table words = points.table("words");
  for (const char* column : {"interference", "boosts"}) {
    if (!has_values(words, column) || !points.keys().empty()) continue;
    const NamingMeasure& measure = *naming_measure(column);
    Chart chart{.title = fmt::format("{} by word", measure.title),
                .caption = measure.meaning,
                .mark = Mark::kPoint,
                .data = words,
                .x = column,
                .y = "word",
                .x_title = measure.axis,
                .y_title = "Word",
                .reference = measure.no_effect};
    if (distinct_values(words, "word") > kMostWordsNamed) {
      chart.data = largest_rows(words, column, kMostWordsNamed / 2);
      chart.caption += " These are the highest values; words.csv has every word.";
    } else if (distinct_values(words, "set") > 1) {
      chart.series = {"set"};
    }
    add_by_phase(section, points, chart);
  }
}

// The share of trials with each kind of error, overall and in each condition that has its own.
Table error_shares(const Table& rates) {
  Table errors;
  for (const std::string kind : {"semantic_errors", "unrelated_errors", "omissions"}) {
    for (const std::string trials : {"all", "homogeneous", "heterogeneous"}) {
      const std::string column = trials == "all" ? kind : fmt::format("{}_{}", kind, trials);
      if (!has_values(rates, column)) continue;
      Table part = stacked(rates, std::vector{column}, "share");
      part.columns.push_back(constant_column("error", kind.substr(0, kind.find('_')), part.rows()));
      part.columns.push_back(constant_column("trials", trials, part.rows()));
      errors.append(part);
    }
  }
  return errors;
}

Section errors_section(const ShownPoints& points) {
  Section section{.title = "Errors"};
  const Table phases = points.table("phases");
  const Table errors = error_shares(phases.rows() > 0 ? phases : points.table("summary"));
  if (largest_in(errors, "share") < kLeastErrorShare) return section;
  add_by_phase(
      section, points,
      {.title = "Errors by kind",
       .caption = "A semantic error is a wrong word that shares a feature with the right one.",
       .mark = Mark::kBar,
       .data = errors,
       .x = "error",
       .y = "share",
       .series = {"trials"},
       .x_title = "Kind of error",
       .y_title = "Share of trials"});
  const Table lags = points.table("perseverations");
  if (largest_in(lags, "count") < kLeastPerseverations) return section;
  add_by_phase(
      section, points,
      {.title = "Perseverations by lag",
       .caption = "Wrong words that repeat a recent response. By chance, every recent response "
                  "that would be an error of the same kind is as likely as any other.",
       .data = stacked(lags, std::vector<std::string>{"observed", "chance"}, "share"),
       .x = "lag",
       .y = "share",
       .series = {"measure"},
       .x_title = "Trials since it was said",
       .y_title = "Share of perseverations"});
  return section;
}

Section training_section(const ShownPoints& points) {
  Section section{.title = "Training"};
  const Table learning = points.table("learning");
  add_by_phase(
      section, points,
      {.title = "Learning curve",
       .caption = "An epoch shows every word once. Participants who have finished count as 1.",
       .data = learning,
       .x = "epoch",
       .y = "accuracy",
       .details = {"still_training"},
       .x_title = "Epoch",
       .y_title = "Share named correctly",
       .x_scale = distinct_values(learning, "epoch") > 100 ? Scale::kLog : Scale::kLinear});
  return section;
}

}  // namespace

std::vector<Section> naming_sections(const Digest& run) {
  const ShownPoints points(run);
  Section times{.title = "Naming times", .text = points.note()};
  add_blocked_charts(times, points);
  add_sequence_charts(times, points);
  Section stimuli{.title = "Sets and words"};
  add_set_charts(stimuli, points);
  add_word_charts(stimuli, points);
  if (const Table sets = points.table("sets"); run.swept.empty() && sets.rows() > 0)
    stimuli.tables.push_back(
        {.caption = "d_w is the mean dissimilarity of two of a set's words, d_a the same with "
                    "each word also paired with itself, and d_g that to the other sets.",
         .data = sets,
         .most_rows = 12,
         .full_table = "sets.csv"});
  return {times, phases_section(points), stimuli, errors_section(points), training_section(points)};
}

}  // namespace deltalab
