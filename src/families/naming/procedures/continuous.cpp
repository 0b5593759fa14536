// Every word is named once, with members of a set some trials apart (Howard et al. 2006).
#include <algorithm>
#include <set>

#include "core/text.h"
#include "families/naming/procedure.h"
#include "families/naming/procedures/lag_list.h"
#include "families/naming/procedures/measures.h"

namespace deltalab::naming {
namespace {

std::vector<Parameter> continuous_parameters() {
  return {
      {.key = "procedure.lags",
       .accepts = kIntegerList,
       .range = {0, 1000},
       .fallback = Settings::list({2, 4, 6, 8}),
       .help =
           "How many other trials come between one word of a set and the next. Each set uses each "
           "lag at most once, in a random order, so sets of five words need at least four lags.",
       .label = "Lags"},
      {.key = "procedure.spread",
       .accepts = kInteger,
       .range = {0, 10000},
       .help = "How many sets have their words spread over the whole list, rather than a few "
               "trials apart, to test whether interference fades. Which sets are spread changes "
               "from one participant to the next. If left out, all sets follow the lags."},
      {.key = "procedure.fillers",
       .accepts = kTextList,
       .choices = {"rest"},
       .help = "Words that are in no set, and fill the gaps between the targets: list them, or "
               "give \"rest\" for all other words of the vocabulary. If left out, it is \"rest\" "
               "when the vocabulary supplies the sets, and otherwise any words in your file of "
               "sets whose set is empty or \"filler\".",
       .label = "Fillers"},
  };
}

StimulusNames read_continuous_words(const Parameters& parameters, Inputs& inputs,
                                    const Vocabulary& source) {
  StimulusNames names{.sets = read_sets(parameters, inputs, source)};
  const Settings& fillers = parameters["procedure.fillers"];
  names.others = mentions_in(fillers);
  if (!fillers.given() && sets_are_written(parameters))
    return {.sets = names.sets, .others = fillers_beside_sets(parameters, inputs)};
  if (fillers.given() && fillers.text != "rest") return names;

  // Members that `members` leaves out are kept for another phase, and are no fillers.
  std::set<int> in_sets;
  for (const NamedMentions& set : read_whole_sets(parameters, inputs, source))
    for (const int word : find_words(source, set.words)) in_sets.insert(word);
  for (size_t word = 0; word < source.words.size(); ++word)
    if (!in_sets.contains(word)) names.others.push_back({source.words[word].name, fillers.where});
  return names;
}

LagDesign lag_design(const ProcedureMaterials& materials) {
  LagDesign design{.sets = materials.stimuli.sets,
                   .fillers = materials.stimuli.others,
                   .where = materials.parameters.where("procedure.lags")};
  for (const Settings& lag : materials.parameters["procedure.lags"].items)
    design.lags.push_back(lag.integer);
  std::set<int> used;
  for (const WordSet& set : design.sets) used.insert(set.words.begin(), set.words.end());
  for (const int filler : design.fillers)
    if (!used.insert(filler).second)
      reject(materials.parameters.where("procedure.fillers"),
             "the filler '{}' is listed twice or is in a set; continuous naming shows a word once",
             materials.vocabulary.words[filler].name);
  const size_t spread = materials.parameters["procedure.spread"].integer;
  if (spread > design.sets.size())
    reject<ImpossibleDesign>(materials.parameters.where("procedure.spread"),
                             "procedure.spread is {}, and there are only {}", spread,
                             counted(design.sets.size(), "set"));
  // Sets of different sizes leave different lists to fill.
  const auto differs = [&](const WordSet& set) {
    return set.words.size() != design.sets[0].words.size();
  };
  const size_t turns = spread > 0 && std::any_of(design.sets.begin(), design.sets.end(), differs)
                           ? design.sets.size()
                           : 1;
  for (size_t first = 0; first < turns; ++first)
    require_feasible(massed_part(design, first, spread));
  return design;
}

// Where a trial stands in its set.
struct OrdinalPlace {
  int set = -1;  // -1 for a filler
  size_t position = 0;
  size_t previous_trial = 0;  // of the same set, if position > 0
};

class Continuous final : public Procedure {
 public:
  explicit Continuous(const ProcedureMaterials& materials)
      : vocabulary_(materials.vocabulary),
        measures_(materials.measures),
        design_(lag_design(materials)),
        spread_(materials.parameters["procedure.spread"].integer),
        set_of_(vocabulary_.words.size(), -1) {
    for (size_t set = 0; set < design_.sets.size(); ++set) {
      for (const int word : design_.sets[set].words) set_of_[word] = set;
      positions_ = std::max(positions_, design_.sets[set].words.size());
    }
  }

  size_t trial_count() const override { return design_.length(); }

  // The block's source is the first of the sets that are spread.
  void schedule(int64_t participant, Random& random, Schedule& schedule) const override {
    const size_t first = (participant - 1) * spread_ % design_.sets.size();
    schedule.words =
        spread_ == 0 ? lag_list(design_, random) : spread_list(design_, first, spread_, random);
    schedule.close_block(first);
  }

  void describe(const Schedule& schedule, TrialColumns& columns) const override {
    Column& set = columns.text("set");
    std::vector<double>& position = columns.integers("ordinal_position");
    std::vector<double>& lag = columns.integers("lag");
    std::vector<double>& filler = columns.integers("filler");
    const std::vector<double> set_codes = mapped(
        design_.sets, [&](const WordSet& each) -> double { return level_code(set, each.name); });
    size_t trial = 0;
    for (const OrdinalPlace& place : ordinal_places(schedule)) {
      const bool is_filler = place.set < 0;
      set.values.push_back(is_filler ? kMissing : set_codes[place.set]);
      position.push_back(is_filler ? kMissing : place.position + 1);
      lag.push_back(place.position == 0 ? kMissing : trial - place.previous_trial - 1);
      filler.push_back(is_filler);
      ++trial;
    }
    if (spread_ > 0) describe_spacing(schedule, columns.text("condition"));
  }

  void measure(const Schedule& schedule, std::span<const Outcome> outcomes,
               Tally& tally) const override {
    std::vector<Average> by_position(positions_);
    std::vector<LineFit> by_set(design_.sets.size());
    std::vector<Average> step_by_lag;
    const std::span<Moments> words = tally.cells("words", set_of_.size());
    const auto time_at = [&](size_t at) { return correct_time(outcomes[at], schedule.words[at]); };
    const std::vector<OrdinalPlace> all = ordinal_places(schedule);
    for (size_t trial = 0; trial < all.size(); ++trial) {
      const auto [set, position, previous] = all[trial];
      words[schedule.words[trial]].add(time_at(trial));
      if (set < 0) continue;
      by_position[position].add(time_at(trial));
      by_set[set].add(position, time_at(trial));
      if (position == 0) continue;
      step_by_lag.resize(std::max(step_by_lag.size(), trial - previous));
      step_by_lag[trial - previous - 1].add(time_at(trial) - time_at(previous));
    }
    add_means(by_position, "positions", tally);
    add_means(step_by_lag, "lags", tally);
    tally.cell("slope").add(slope_of(by_position));
    tally.cell("slope_change").add(slope_change(by_position));
    tally.cell("lag_effect").add(slope_of(step_by_lag));
    const std::span<Moments> sets = tally.cells("sets", by_set.size());
    for (size_t set = 0; set < by_set.size(); ++set) sets[set].add(by_set[set].slope());
  }

  PointSummary summarise(const Tally& tally) const override {
    Table sets = describe_sets(design_.sets, vocabulary_);
    for (size_t set = 0; set < design_.sets.size(); ++set)
      RowWriter(sets, set).estimate(measures_.slope, mean_estimate(tally.at("sets", set)));
    Table summary{.name = "summary"};
    RowWriter row = summary.add_row();
    row.estimate(measures_.slope, mean_estimate(tally.at("slope")));
    for (const char* name : {"slope_change", "lag_effect"})
      row.estimate(name, mean_estimate(tally.at(name)));
    add_mean_dissimilarity(sets, row);
    Table lags{.name = "lags"};
    for (const int lag : std::set(design_.lags.begin(), design_.lags.end()))
      lags.add_row()
          .integer("lag", lag)
          .estimate(measures_.step, mean_estimate(tally.at("lags", lag)));
    return {.tables = {summary, positions_table(tally, positions_, measures_.time), lags, sets,
                       words_table(tally)},
            .headline = {"slope"},
            .findings = {slope_finding(mean_estimate(tally.at("slope")), measures_.time)}};
  }

 private:
  void describe_spacing(const Schedule& schedule, Column& condition) const {
    const size_t sets = design_.sets.size();
    for (const int32_t word : schedule.words) {
      const bool is_spread = (set_of_[word] + sets - schedule.blocks[0].source) % sets < spread_;
      condition.values.push_back(
          set_of_[word] < 0 ? kMissing : level_code(condition, is_spread ? "spread" : "massed"));
    }
  }

  std::vector<OrdinalPlace> ordinal_places(const Schedule& schedule) const {
    std::vector<OrdinalPlace> next(design_.sets.size());
    std::vector<OrdinalPlace> all(schedule.words.size());
    for (size_t trial = 0; trial < all.size(); ++trial) {
      const int set = set_of_[schedule.words[trial]];
      if (set < 0) continue;
      all[trial] = {set, next[set].position++, next[set].previous_trial};
      next[set].previous_trial = trial;
    }
    return all;
  }

  // How the step from one position to the next grows with position: 0 for a linear rise.
  static double slope_change(std::span<const Average> by_position) {
    LineFit steps;
    for (size_t position = 1; position < by_position.size(); ++position)
      steps.add(position, by_position[position].mean() - by_position[position - 1].mean());
    return steps.slope();
  }

  Table words_table(const Tally& tally) const {
    Table words{.name = "words"};
    const auto add = [&](const std::string& set, int word) {
      words.add_row()
          .text("set", set)
          .text("word", vocabulary_.words[word].name)
          .text("origin", vocabulary_.words[word].origin)
          .estimate(measures_.time, mean_estimate(tally.at("words", word)));
    };
    for (const WordSet& set : design_.sets)
      for (const int word : set.words) add(set.name, word);
    for (const int filler : design_.fillers) add("", filler);
    return words;
  }

  const Vocabulary& vocabulary_;
  const Measures& measures_;
  LagDesign design_;
  size_t spread_;
  std::vector<int> set_of_;
  size_t positions_ = 0;
};

}  // namespace

ProcedureKind continuous_kind() {
  return {"continuous", continuous_parameters(), read_continuous_words, make_procedure<Continuous>};
}

}  // namespace deltalab::naming
