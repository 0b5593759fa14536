#include "families/naming/design/design.h"

#include "families/naming/page.h"
#include "page/run_page.h"

namespace deltalab {
namespace {

TableView set_view(const Table& sets, const char* condition, std::vector<std::string> columns) {
  for (const Column& column : sets.columns)
    if (column.name.starts_with("mean_")) columns.push_back(column.name);
  return {.data = rows_where(sets, "condition", condition),
          .columns = columns,
          .most_rows = 100,
          .full_table = "sets.csv"};
}

std::string dissimilarity_in_words(const Design& design) {
  std::string text =
      "Dissimilarity is 0 for identical words and 1 for words that share nothing. d_w is its mean "
      "between a set's words, d_a the same with each word's pair with itself counted, and d_g the "
      "mean to the words of other sets.";
  if (design.experiment.find("vocabulary.vectors") != nullptr)
    text += " Vectors that point apart give more than 1.";
  if (design.experiment.find("vocabulary.norms") == nullptr)
    text +=
        " The values under \"Sets and words\" are those of the network's inputs, and may differ.";
  return text;
}

Section related_section(const Design& design) {
  const bool is_blocked = design.materials.set_table.find("slope") == nullptr;
  const std::string units = design.prediction.models[0]->response.unit + "s";
  std::vector<std::string> columns = {"set", "words", "d_w",
                                      "d_a", "d_g",   is_blocked ? "interference" : "slope"};
  if (is_blocked) columns.emplace_back("interference_alone");
  return {
      .title = "Related sets",
      .text =
          {dissimilarity_in_words(design),
           is_blocked
               ? "interference is predicted for the session as designed, and interference_alone "
                 "for each block on a fresh copy of the network, free of order effects. Both are "
                 "in " +
                     units + "."
               : "slope is the predicted slowing with each further member of the set, in " + units +
                     "."},
      .tables = {set_view(design.materials.set_table, "homogeneous", columns)},
      .charts = {
          {.title = "Dissimilarity between sets",
           .caption = "In a good design only the diagonal, each set with itself, stands out.",
           .mark = Mark::kHeatMap,
           .data = design.materials.distances,
           .x = "other",
           .y = "set",
           .value = "d_g",
           .x_title = "Set",
           .y_title = "Set",
           .value_title = "D_G"}}};
}

Section weak_section(const Table& words) {
  const Table weak = words.rows_with("weak");
  if (weak.rows() == 0)
    return {.title = "Weak items", .text = {"None: every word is well tied to its own set."}};
  return {
      .title = "Weak items",
      .text =
          {"These words may add little to the effect. To replace one, design again with "
           "--exclude. d_own and d_nearest are its mean dissimilarity to its own set and to the "
           "nearest other."},
      .tables = {{.data = weak,
                  .columns = {"word", "set", "d_own", "nearest_set", "d_nearest", "weak"},
                  .full_table = "words.csv"}}};
}

Section far_section(const Design& design) {
  if (design.materials.far_sets.empty()) return {};
  return {.title = "Far sets",
          .tables = {set_view(design.materials.set_table, "far", {"set", "words", "d_w"})}};
}

Section power_section(const Design& design) {
  if (design.power.rows() == 0) return {};
  return {.title = "Power",
          .charts = {{.title = "The chance of finding the effect",
                      .caption = "For a t test of each person's effect. The band follows the 95% "
                                 "interval of the pilot's effect.",
                      .data = design.power,
                      .x = "participants",
                      .y = "power",
                      .x_title = "Participants",
                      .y_title = "Power",
                      .reference = 0.8,
                      .y_range = {0, 1}}}};
}

Section unrelated_section(const Design& design) {
  const TableView mixed =
      set_view(design.materials.set_table, "heterogeneous", {"set", "words", "d_w"});
  if (mixed.data.rows() > 0) return {.title = "Mixed sets", .tables = {mixed}};
  const Table fillers = rows_where(design.materials.word_table, "set", "filler");
  if (fillers.rows() == 0) return {};
  return {.title = "Fillers",
          .tables = {{.data = fillers,
                      .columns = {"word", "nearest_set", "d_nearest"},
                      .most_rows = 100,
                      .full_table = "words.csv"}},
          .collapsed = true};
}

// In a session, a set's effect depends on where its block came, which says nothing of its words.
void compare_sets_alone(const RunSummary& alone, Page& page) {
  Section own = stimulus_charts(alone);
  own.text.emplace_back(
      "These charts show interference_alone, for which each block has a fresh copy of the network, "
      "so that the order of blocks cannot favour a set.");
  for (Chart& chart : own.charts) {
    const bool is_across = chart.x == "interference";
    if (!is_across && chart.y != "interference") continue;
    chart.data.rename("interference", "interference_alone");
    (is_across ? chart.x : chart.y) = "interference_alone";
    (is_across ? chart.x_title : chart.y_title) += ", each block alone";
  }
  for (Section& section : page.sections) {
    if (section.title != own.title) continue;
    section.text = own.text;
    section.charts = own.charts;
    for (TableView& table : section.tables) table.title = "In the session as designed";
  }
}

}  // namespace

Page design_page(const Design& design) {
  RunSummary prediction = design.prediction;
  prediction.findings = design.findings;
  prediction.notes = design.notes;
  Page page = run_page(prediction);
  page.title = page_title(prediction, "Stimulus design");
  if (design.blocks_alone) compare_sets_alone(*design.blocks_alone, page);
  page.sections.insert(page.sections.begin(),
                       {related_section(design), weak_section(design.materials.word_table),
                        far_section(design), unrelated_section(design), power_section(design)});
  return page;
}

}  // namespace deltalab
