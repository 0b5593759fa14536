// Small sets of words are named over and over, a set a block.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.h"
#include "families/naming/procedure.h"
#include "families/naming/procedures/block_design.h"
#include "families/naming/procedures/blocked_measures.h"

namespace deltalab::naming {
namespace {

std::vector<Parameter> blocked_cyclic_parameters() {
  return {
      {.key = "procedure.cycles",
       .accepts = kInteger,
       .range = {1, 1e4},
       .fallback = 6,
       .help = "How many cycles a block has. In each cycle, every picture of the block's set is "
               "named once, in a new random order.",
       .label = "Cycles"},
      {.key = "procedure.heterogeneous",
       .accepts = kInteger,
       .choices = {"latin"},
       .range = {0, 1e4},
       .fallback = "latin",
       .help = "How the mixed (heterogeneous) sets are made from the related ones. \"latin\" "
               "regroups the same words so that each is in exactly one mixed set. A number draws "
               "that many mixed sets at random for each participant, and 0 gives none."},
      {.key = "procedure.heterogeneous_sets",
       .accepts = kSection | kFile,
       .help = "Your own mixed (heterogeneous) sets of unrelated words, written out or in a file. "
               "If left out, they are made for you from the words of the related sets.",
       .holds = Holds::kNamedLists},
      {.key = "procedure.far_sets",
       .accepts = kSection | kFile,
       .help = "Sets of more distantly related words, written out or in a file, to test whether "
               "interference depends on semantic distance. They are named in a third condition, "
               "called \"far\". If left out, there are only related and mixed blocks.",
       .holds = Holds::kNamedLists},
      {.key = "procedure.immediate_repeats",
       .accepts = kBoolean,
       .fallback = true,
       .help = "Whether the same picture may come twice in a row, at the end of one cycle and the "
               "start of the next."},
      {.key = "procedure.blocks",
       .choices = {"independent", "carry-over"},
       .fallback = "independent",
       .help =
           "Whether learning in one block affects the next. With \"independent\", every block "
           "starts afresh from the trained speaker, as in Seip (2015). With \"carry-over\", the "
           "speaker goes through the blocks in turn as a person would, so their order matters."},
      {.key = "procedure.block_order",
       .accepts = kTextList,
       .choices = {"counterbalanced", "random"},
       .fallback = "counterbalanced",
       .only_when = {"procedure.blocks", {"carry-over"}},
       .help = "The order of the blocks: \"counterbalanced\" across participants by a Latin "
               "square, or \"random\" for each. For one fixed order, list the names of all the "
               "sets; mixed sets that were made for you are called mixed1, mixed2 and so on."},
  };
}

StimulusNames read_blocked_words(const Parameters& parameters, Inputs& inputs,
                                 const Vocabulary& source) {
  StimulusNames names{.sets = read_sets(parameters, inputs, source)};
  if (parameters.has("procedure.far_sets"))
    names.far_sets = read_written_sets(parameters, "procedure.far_sets", inputs);
  if (!parameters.has("procedure.heterogeneous_sets")) return names;
  if (parameters.is_explicit("procedure.heterogeneous"))
    reject(parameters.where("procedure.heterogeneous"),
           "procedure.heterogeneous and procedure.heterogeneous_sets are alternatives; give only "
           "one");
  names.mixed_sets = read_written_sets(parameters, "procedure.heterogeneous_sets", inputs);
  return names;
}

// The related sets, the far ones, then the mixed ones. A mixed set that is drawn anew for each
// participant has no words here.
std::vector<WordSet> block_sets(const ProcedureMaterials& materials) {
  const Stimuli& stimuli = materials.stimuli;
  const Settings& choice = materials.parameters["procedure.heterogeneous"];
  std::vector<WordSet> mixed = stimuli.mixed_sets;
  if (mixed.empty() && stimuli.sets.size() < 2 && choice.label() != "0")
    reject<ImpossibleDesign>(materials.parameters.where("procedure.sets"),
                             "a heterogeneous set takes its words from different sets, and there "
                             "is only one; add a set, or set procedure.heterogeneous = 0");
  if (mixed.empty() && !choice.is_number()) mixed = latin_sets(stimuli.sets);
  for (int64_t k = 1; k <= choice.integer; ++k) mixed.push_back({fmt::format("mixed{}", k)});
  std::vector<WordSet> all = stimuli.sets;
  all.insert(all.end(), stimuli.far_sets.begin(), stimuli.far_sets.end());
  all.insert(all.end(), mixed.begin(), mixed.end());
  return all;
}

std::vector<size_t> listed_order(const Settings& order, std::span<const WordSet> sets) {
  const std::vector<std::string> names = mapped(sets, &WordSet::name);
  std::vector<size_t> indices;
  for (const Settings& name : order.items) {
    if (std::count(names.begin(), names.end(), name.text) != 1)
      reject(name.where,
             "procedure.block_order names '{}', which must be exactly one of the sets "
             "{}",
             name.text, listed(names));
    indices.push_back(std::find(names.begin(), names.end(), name.text) - names.begin());
  }
  for (size_t set = 0; set < sets.size(); ++set)
    if (std::find(indices.begin(), indices.end(), set) == indices.end())
      reject(order.where, "procedure.block_order leaves out the set '{}'", names[set]);
  return indices;
}

class BlockedCyclic final : public Procedure {
 public:
  explicit BlockedCyclic(const ProcedureMaterials& materials)
      : sets_(block_sets(materials)),
        kinds_{materials.stimuli.sets.size(), materials.stimuli.far_sets.size()},
        cycles_(materials.parameters.integer("procedure.cycles")),
        no_repeats_(!materials.parameters.boolean("procedure.immediate_repeats")),
        ordering_(materials.parameters["procedure.block_order"].text),
        independent_(materials.parameters.text("procedure.blocks") == "independent"),
        order_(sets_.size()),
        measures_(materials, cycles_, largest_sizes()) {
    std::iota(order_.begin(), order_.end(), 0);
    const Settings& order = materials.parameters["procedure.block_order"];
    if (order.is(Settings::Kind::kList)) order_ = listed_order(order, sets_);
    for (size_t set = 0; set < sets_.size(); ++set)
      if (no_repeats_ && cycles_ > 1 && size_of(set) < 2)
        reject<ImpossibleDesign>(materials.parameters.where("procedure.immediate_repeats"),
                                 "the set '{}' has one word, which must follow itself",
                                 sets_[set].name);
  }

  size_t independent_blocks() const override { return independent_ ? sets_.size() : 0; }

  size_t trial_count() const override {
    size_t words = 0;
    for (const size_t set : order_) words += size_of(set);
    return words * cycles_;
  }

  void schedule(int64_t participant, Random& random, Schedule& schedule) const override {
    std::vector<std::vector<int>> drawn(sets_.back().words.empty() ? sets_.size() : 0);
    for (size_t set = kinds_.related + kinds_.far; set < drawn.size(); ++set)
      drawn[set] = random_mixed_set(related_sets(), random);
    for (const size_t set : order_for(participant, random)) {
      append_cycles(sets_[set].words.empty() ? drawn[set] : sets_[set].words, cycles_, no_repeats_,
                    random, schedule.words);
      schedule.close_block(set);
    }
  }

  void describe(const Schedule& schedule, TrialColumns& columns) const override {
    std::vector<double>& block_number = columns.integers("block");
    Column& condition = columns.text("condition");
    Column& set = columns.text("set");
    const auto cycle = add_cells(columns.integers("cycle"), schedule.words.size());
    const auto in_cycle = add_cells(columns.integers("trial_in_cycle"), schedule.words.size());
    const auto in_block = add_cells(columns.integers("trial_in_block"), schedule.words.size());
    for (size_t index = 0; index < schedule.blocks.size(); ++index) {
      const Block& block = schedule.blocks[index];
      const size_t size = size_of(block.source);
      const auto repeat = [&](std::vector<double>& cells, double value) {
        cells.insert(cells.end(), size * cycles_, value);
      };
      repeat(block_number, index + 1);
      repeat(condition.values, level_code(condition, kConditions[kinds_.of(block.source)]));
      repeat(set.values, level_code(set, sets_[block.source].name));
      for (size_t pass = 1, row = block.begin; pass <= cycles_; ++pass) {
        for (size_t place = 1; place <= size; ++place, ++row) {
          cycle[row] = pass;
          in_cycle[row] = place;
          in_block[row] = row - block.begin + 1;
        }
      }
    }
  }

  void measure(const Schedule& schedule, std::span<const Outcome> outcomes,
               Tally& tally) const override {
    measures_.measure(schedule, outcomes, tally);
    if (independent_) return;
    std::array<Average, kConditions.size()> places;
    for (size_t place = 0; place < schedule.blocks.size(); ++place)
      places[kinds_.of(schedule.blocks[place].source)].add(place);
    tally.cell("lateness").add(places[0].mean() - places[1].mean());
  }

  PointSummary summarise(const Tally& tally) const override {
    PointSummary summary = measures_.summarise(tally);
    // A random order's imbalance is noise, which the intervals already include.
    constexpr double kTolerableLateness = 0.1;
    const double lateness = tally.at("lateness").mean();
    if (ordering_ != "random" && std::abs(lateness) > kTolerableLateness)
      summary.warnings.push_back(fmt::format(
          "the block order is unbalanced: homogeneous blocks come {:.1f} places {} than "
          "heterogeneous ones on average, and with carry-over the order can outweigh interference. "
          "Use procedure.block_order = \"counterbalanced\" with a multiple of {} participants",
          std::abs(lateness), lateness > 0 ? "later" : "earlier",
          counterbalancing_period(sets_.size())));
    return summary;
  }

 private:
  std::span<const WordSet> related_sets() const { return std::span(sets_).first(kinds_.related); }

  size_t size_of(size_t set) const {
    return sets_[set].words.empty() ? mixed_set_size(related_sets()) : sets_[set].words.size();
  }

  SetSizes largest_sizes() const {
    SetSizes largest{};
    for (size_t set = 0; set < sets_.size(); ++set)
      largest[kinds_.of(set)] = std::max(largest[kinds_.of(set)], size_of(set));
    return largest;
  }

  // A Latin square balances a block's predecessor, but always has the same blocks two apart. Where
  // several blocks share a category, that would outweigh the conditions. So the square orders the
  // conditions, and their sets take those places at random.
  std::vector<size_t> order_with_far_sets(int64_t participant, Random& random) const {
    std::array<std::vector<size_t>, kConditions.size()> by_condition;
    for (size_t set = 0; set < sets_.size(); ++set) by_condition[kinds_.of(set)].push_back(set);
    for (std::vector<size_t>& sets : by_condition) random.shuffle(sets);
    std::vector<size_t> in_turns;
    for (size_t turn = 0; in_turns.size() < sets_.size(); ++turn)
      for (const std::vector<size_t>& sets : by_condition)
        if (turn < sets.size()) in_turns.push_back(sets[turn]);
    return mapped(counterbalanced_blocks(sets_.size(), 0, participant),
                  [&](size_t place) { return in_turns[place]; });
  }

  std::vector<size_t> order_for(int64_t participant, Random& random) const {
    if (ordering_ == "counterbalanced" && kinds_.far > 0)
      return order_with_far_sets(participant, random);
    if (ordering_ == "counterbalanced")
      return counterbalanced_blocks(kinds_.related, sets_.size() - kinds_.related, participant);
    std::vector<size_t> order = order_;
    if (ordering_ == "random") random.shuffle(order);
    return order;
  }

  std::vector<WordSet> sets_;
  BlockKinds kinds_;
  size_t cycles_;
  bool no_repeats_;
  std::string ordering_;  // empty if order_ is followed
  bool independent_;
  std::vector<size_t> order_;
  BlockedMeasures measures_;
};

}  // namespace

ProcedureKind blocked_cyclic_kind() {
  return {"blocked-cyclic", blocked_cyclic_parameters(), read_blocked_words,
          make_procedure<BlockedCyclic>};
}

}  // namespace deltalab::naming
