#include "families/naming/page.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.h"
#include "page/sweep_charts.h"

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
Table largest_rows(const Table& table, const std::string& measure, size_t most) {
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

// Adds `chart` once for each unit of time in its table: "by trial" becomes "Boosts by trial".
void add_times(Section& section, const RunSummary& run, const ShownPoints& points,
               const Chart& chart) {
  for (const Measure* time : measures_in(chart.data, {}, run.models)) {
    Chart own = chart;
    own.title = fmt::format("{} {}", capitalised(time->name), chart.title);
    own.caption = time->meaning + (chart.caption.empty() ? "" : " " + chart.caption);
    (chart.x.empty() ? own.x : own.y) = time->name;
    points.add(section, "phase", std::move(own));
  }
}

// The figure that papers on blocked-cyclic naming show.
void add_times_by_cycle(Section& section, const ShownPoints& points) {
  const Table cycles = points.table("cycles");
  if (cycles.rows() == 0) return;
  std::vector<std::string> conditions{"homogeneous", "heterogeneous"};
  std::string caption =
      "The mean time of correct responses. Repetition speeds naming from cycle to cycle. The gap "
      "between related (homogeneous) and unrelated (heterogeneous) blocks is the interference.";
  if (has_values(cycles, "far")) {
    conditions.emplace_back("far");
    caption += " In far blocks, the words are distantly related.";
  }
  Table times = stacked(cycles, conditions, "time");
  times.rename("measure", "condition");
  points.add(section, "phase",
             {.title = "Naming time by cycle",
              .caption = caption,
              .data = std::move(times),
              .x = "cycle",
              .y = "time",
              .series = {"condition"},
              .x_title = "Cycle",
              .y_title = cycles.require("homogeneous").meaning.measure->axis});
}

Section times_section(const RunSummary& run, const ShownPoints& points) {
  Section section{.title = "Naming times", .text = points.note()};
  add_times(section, run, points,
            {.title = "by trial",
             .caption = "In a homogeneous block the words are related, and in a heterogeneous one "
                        "they are not. Each cycle shows every word of the block once.",
             .data = points.table("curves"),
             .x = "trial_in_block",
             .series = {"condition"},
             .details = {"cycle"},
             .x_title = "Trial in the block"});
  add_times_by_cycle(section, points);
  points.add(
      section, "phase",
      {.title = "Interference by cycle",
       .caption = "Homogeneous less heterogeneous blocks. Above 0, related words slow naming.",
       .data = points.table("cycles"),
       .x = "cycle",
       .y = "interference",
       .details = {"homogeneous", "heterogeneous"},
       .x_title = "Cycle",
       .reference = 0});
  add_times(section, run, points,
            {.title = "by ordinal position",
             .caption = "A word's position counts the members of its set so far.",
             .data = points.table("positions"),
             .x = "ordinal_position",
             .x_title = "Ordinal position in the set"});
  const Table lags = points.table("lags");
  for (const Measure* step : measures_in(lags, {"step"})) {
    Chart chart{.data = lags, .x = "lag", .y = step->name, .x_title = "Trials in between"};
    explain(chart, *step);
    points.add(section, "phase", chart);
  }
  add_times(section, run, points,
            {.title = "by condition",
             .mark = Mark::kPoint,
             .data = points.table("conditions"),
             .y = "condition",
             .y_title = "Condition"});
  Chart by_trial{.title = "through the list",
                 .data = points.table("sequence"),
                 .x = "trial",
                 .x_title = "Trial"};
  if (has_values(by_trial.data, "word")) by_trial.details = {"word"};
  add_times(section, run, points, by_trial);
  return section;
}

Section phases_section(const RunSummary& run, const ShownPoints& points) {
  Section section{.title = "Phases"};
  const Table phases = points.table("phases");
  for (const Measure* measure : measures_in(phases, {"interference", "slope"}, run.models)) {
    points.add(section, "phase",
               {.title = fmt::format("{}, by phase", measure->title),
                .caption = measure->meaning,
                .mark = Mark::kPoint,
                .data = phases,
                .x = "phase",
                .y = measure->name,
                .x_title = "Phase",
                .reference = measure->no_effect});
  }
  return section;
}

void add_set_charts(Section& section, const ShownPoints& points) {
  const Table sets = points.table("sets");
  for (const Measure* measure : measures_in(sets, {"interference", "slope"})) {
    points.add(section, "phase",
               {.title = "Interference by set",
                .caption = measure->meaning,
                .mark = Mark::kPoint,
                .data = sets,
                .x = measure->name,
                .y = "set",
                .details = {"d_a", "words"},
                .y_title = "Set",
                .reference = 0});
    if (distinct_values(sets, "d_a") < 2 || !points.keys().empty()) continue;
    points.add(section, "phase",
               {.title = "Interference against dissimilarity",
                .caption = "A point for each set. The lower its D_A, the more alike its words are.",
                .mark = Mark::kPoint,
                .data = sets,
                .x = "d_a",
                .y = measure->name,
                .label = sets.rows() <= 12 ? "set" : "",
                .details = {"set", "words"},
                .x_title = kDissimilarityAxis});
  }
  if (!section.charts.empty())
    section.text = {
        "Predictions for single sets and words have not been validated against people."};
}

void add_word_charts(Section& section, const RunSummary& run, const ShownPoints& points) {
  const Table words = points.table("words");
  if (!points.keys().empty()) return;
  for (const Measure* measure : measures_in(words, {"interference"}, run.models)) {
    Chart chart{.title = fmt::format("{} by word", measure->title),
                .caption = measure->meaning,
                .mark = Mark::kPoint,
                .data = words,
                .x = measure->name,
                .y = "word",
                .y_title = "Word",
                .reference = measure->no_effect};
    if (distinct_values(words, "word") > kMostWordsNamed) {
      chart.data = largest_rows(words, measure->name, kMostWordsNamed / 2);
      chart.omissions = {"Only the words with the highest values are drawn."};
    } else if (distinct_values(words, "set") > 1) {
      chart.series = {"set"};
    }
    points.add(section, "phase", chart);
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
  points.add(section, "phase",
             {.title = "Errors by kind",
              .caption = "A semantic error is a wrong word that shares a feature with the right "
                         "one. Unrelated errors are not counted by condition.",
              .mark = Mark::kBar,
              .data = errors,
              .x = "error",
              .y = "share",
              .series = {"trials"},
              .x_title = "Kind of error",
              .y_title = "Share of trials"});
  const Table lags = points.table("perseverations");
  if (largest_in(lags, "count") < kLeastPerseverations) return section;
  points.add(
      section, "phase",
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
  points.add(
      section, "phase",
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

std::vector<const Measure*> measures_in(const Table& table, std::vector<std::string> effects,
                                        std::span<const ModelDescription* const> models) {
  for (const ModelDescription* model : models)
    if (!is_among(effects, model->response.name)) effects.push_back(model->response.name);
  std::vector<const Measure*> found;
  for (const std::string& name : effects)
    if (const Column* column = table.find(name)) found.push_back(column->meaning.measure.get());
  return found;
}

Section stimulus_charts(const RunSummary& run) {
  const ShownPoints points(run);
  Section stimuli{.title = "Sets and words"};
  add_set_charts(stimuli, points);
  add_word_charts(stimuli, run, points);
  return stimuli;
}

std::vector<Section> naming_sections(const RunSummary& run) {
  const ShownPoints points(run);
  Section stimuli = stimulus_charts(run);
  if (const Table sets = points.table("sets"); run.swept.empty() && sets.rows() > 0)
    stimuli.tables.push_back(
        {.caption = "d_w is the mean dissimilarity of two of a set's words, d_a the same with "
                    "each word also paired with itself, and d_g that to the other sets.",
         .data = sets,
         .most_rows = 12,
         .full_table = "sets.csv"});
  return {times_section(run, points), phases_section(run, points), stimuli, errors_section(points),
          training_section(points)};
}

}  // namespace deltalab
