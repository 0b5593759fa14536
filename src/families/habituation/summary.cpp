#include <cmath>

#include "core/text.h"
#include "families/habituation/measures.h"

namespace deltalab::habituation {
namespace {

// With more test items than this, looking.csv alone has a row for each.
constexpr size_t kMostItemsAsColumns = 12;

// Whether N and C differ by enough to divide by: by three standard errors, and by as much as
// findings print. Nearer to 0 than that, the index is noise and its interval is not valid.
bool is_clear_of_zero(const Moments& range) {
  constexpr double kStandardErrors = 3;
  constexpr double kLeast = 0.001;
  return std::abs(range.mean()) >=
         std::fmax(kLeast, kStandardErrors * std::sqrt(range.variance() / range.count));
}

class GroupSummary {
 public:
  GroupSummary(const GroupSetup& setup, const Tally& everyone, SummaryColumns& columns,
               PointSummary& summary)
      : setup_(setup),
        procedure_(setup.procedure),
        everyone_(everyone),
        columns_(columns),
        summary_(summary),
        last_(setup.last_checkpoint()),
        tests_(setup.group.test.size()) {}

  void add_all() {
    add_looking();
    if (setup_.comparisons.shift) add_shift();
    for (const Contrast& contrast : setup_.comparisons.contrasts) add_contrast(contrast.name);
    if (procedure_.criterion) add_criterion();
    size_t index = 0;
    for (const Measure& extra : setup_.kind.about.extras)
      columns_.add(ours(extra.name), "", mean("extras", index++), true, &extra);
    warn_unless_looking_falls();
    add_curve();
  }

 private:
  Moments at(std::string_view what, size_t index = 0) const {
    return everyone_.at(setup_.series(what), index);
  }
  Estimate mean(std::string_view what, size_t index = 0) const {
    return mean_estimate(at(what, index));
  }
  // A ratio of means, since one infant's index is wild where N is near C.
  Estimate shift_index(size_t checkpoint) const {
    if (!is_clear_of_zero(at("range", checkpoint))) return {};
    return ratio_estimate(at("rise", checkpoint), at("range", checkpoint),
                          at("rise - range", checkpoint));
  }

  ColumnStem ours(const std::string& name) const { return {setup_.group.name, name}; }

  void column(const std::string& name, const Estimate& value, bool headline = false) {
    columns_.add(ours(name), "", value, headline);
  }

  // The columns NAME, NAME_untrained and, if there is such a test, NAME_earlier.
  template <class Value>
  void stage_columns(const ColumnStem& measure, bool headline, const Value& value) {
    columns_.add(measure, "", value(last_), headline);
    for (const Stage stage : {kUntrained, kEarlier})
      if (const auto checkpoint = procedure_.checkpoint_of[stage])
        columns_.add(measure, std::string("_") + kStageNames[stage], value(*checkpoint));
  }

  RowWriter course_row(Table& table, size_t checkpoint) const {
    const char* name = "";
    for (size_t stage = 0; stage < kStages; ++stage)
      if (procedure_.checkpoint_of[stage] == checkpoint) name = kStageNames[stage];
    RowWriter row = table.add_row();
    if (!setup_.group.name.empty()) row.text("group", setup_.group.name);
    return row.integer("presentations", procedure_.checkpoints[checkpoint]).text("stage", name);
  }

  void finding(const std::string& sentence) {
    if (at("trials").count == 0) return;
    summary_.findings.push_back(setup_.group.name.empty()
                                    ? sentence
                                    : fmt::format("Group {}. {}", setup_.group.name, sentence));
  }

  void add_looking() {
    Table table{"looking"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      for (size_t item = 0; item < tests_; ++item)
        course_row(table, checkpoint)
            .text("item", setup_.group.test[item].name)
            .estimate(setup_.kind.about.response, mean("looking", checkpoint * tests_ + item));
    append_table(summary_.tables, table);

    const bool by_item = tests_ <= kMostItemsAsColumns;
    const bool leads = setup_.group.name.empty() || setup_.comparisons.contrasts.empty();
    stage_columns(ours("looking"), !by_item,
                  [&](size_t point) { return mean("mean looking", point); });
    if (procedure_.checkpoint_of[kEarlier])
      column("looking_falls", share_estimate(at("looking falls")));
    std::vector<std::string> parts;
    for (size_t item = 0; item < tests_ && by_item; ++item) {
      const auto looking = [&](size_t point) { return mean("looking", point * tests_ + item); };
      const std::string& name = setup_.group.test[item].name;
      stage_columns(
          {setup_.group.name, "looking_at_" + name, fmt::format("the test item '{}'", name)},
          leads && item < 4, looking);
      parts.push_back(fmt::format("{:.3f} at {}", looking(last_).value, name));
    }
    if (by_item) finding(fmt::format("Mean looking at test was {}.", listed(parts)));
  }

  void add_shift() {
    Table table{"shift"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      course_row(table, checkpoint).estimate("shift_index", shift_index(checkpoint));
    append_table(summary_.tables, table);
    stage_columns(ours("shift_index"), true, [&](size_t point) { return shift_index(point); });
    if (procedure_.checkpoint_of[kEarlier]) {
      column("index_rises", share_estimate(at("index rises")), true);
      column("index_crosses", share_estimate(at("index crosses")), true);
    }
    add_shift_findings();
    if (setup_.hidden_units() == 0) return;
    column("hidden_distance", mean("final distance"));
    column("hidden_distance_untrained", mean("untrained distance"));
    if (procedure_.checkpoint_of[kEarlier])
      column("hidden_distance_earlier", mean("earlier distance"));
  }

  void add_shift_findings() {
    const double index = shift_index(last_).value;
    if (std::isnan(index)) {
      finding(
          "There is no shift index: it is a share of the difference in looking between the novel "
          "and the correlated item, and those do not clearly differ.");
      return;
    }
    if (setup_.kind.learns && !setup_.is_trained()) {
      finding("Nothing was learnt, so the shift index says nothing about categories.");
      return;
    }
    finding(fmt::format(
        "The shift index was {:.2f}: near 0 is the featural pattern, and near 1 the correlational.",
        index));
    const auto earlier = procedure_.checkpoint_of[kEarlier];
    if (!earlier) return;
    const std::string then = counted(procedure_.checkpoints[*earlier], "presentation");
    if (std::isnan(shift_index(*earlier).value))
      finding(fmt::format(
          "After {} there was none, since the novel and the correlated item did not yet differ.",
          then));
    else
      finding(
          fmt::format("After {} it was {:.2f}. From then it rose in {:.0f}% of networks, and "
                      "from below 0.5 to above in {:.0f}%.",
                      then, shift_index(*earlier).value, 100 * at("index rises").mean(),
                      100 * at("index crosses").mean()));
  }

  void add_contrast(const std::string& name) {
    const auto difference = [&](size_t checkpoint) { return mean("contrast " + name, checkpoint); };
    Table table{"contrasts"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      course_row(table, checkpoint)
          .text("contrast", name)
          .estimate("difference", difference(checkpoint));
    append_table(summary_.tables, table);
    const ColumnStem measure{setup_.group.name, name, fmt::format("the contrast '{}'", name)};
    stage_columns(measure, true, difference);
    columns_.add(measure, "_learnt", mean("learnt " + name));
    columns_.add(measure, "_positive", share_estimate(at("positive " + name)));
    finding(fmt::format(
        "The contrast '{}' was {:+.3f}, against {:+.3f} before any learning, and was "
        "positive in {:.0f}% of infants.",
        name, difference(last_).value, difference(0).value, 100 * at("positive " + name).mean()));
  }

  void add_criterion() {
    column("trials", mean("trials"), true);
    column("habituated", share_estimate(at("habituated")), true);
    finding(
        fmt::format("{:.0f}% of infants met the criterion, and familiarisation lasted {:.1f} "
                    "trials on average.",
                    100 * at("habituated").mean(), at("trials").mean()));
  }

  // The mean of all looking in the trials from `first` up to `end`, counted from 0. Pooling is fair
  // although infants leave, since whether one sees a trial is settled before that trial.
  double looking_in_trials(size_t first, size_t end) const {
    Moments pooled;
    for (size_t trial = first; trial < end; ++trial) pooled.merge(at("curve", trial));
    return pooled.mean();
  }

  void warn_unless_looking_falls() {
    constexpr size_t kFewestTrials = 8;
    const size_t trials = everyone_.size(setup_.series("curve"));
    const std::string whose = setup_.group.name.empty() ? "" : " of the group " + setup_.group.name;
    if (procedure_.criterion) {
      warn_unless_criterion_is_earned(*procedure_.criterion, trials, whose);
    } else if (setup_.is_trained() && trials >= kFewestTrials && trials == at("trials").mean()) {
      const double early = looking_in_trials(0, trials / 4);
      const double late = looking_in_trials(trials - trials / 4, trials);
      if (late >= early)
        summary_.warnings.push_back(fmt::format(
            "The infants{} did not habituate: looking was {:.3f} in the first quarter of the "
            "trials, and {:.3f} in the last.",
            whose, early, late));
    }
  }

  void warn_unless_criterion_is_earned(const Criterion& criterion, size_t trials,
                                       const std::string& whose) {
    // Of the fall that the criterion asks for. Most infants who habituate have made all of it.
    constexpr double kLeastShareOfFall = 0.2;
    const double early = looking_in_trials(0, criterion.window);
    const double late = looking_in_trials(criterion.window, trials);
    const double habituated = at("habituated").mean();
    const std::string fact = fmt::format(
        "The infants{} did not habituate: mean looking {}, from {:.3f} in the first {} to {:.3f} "
        "in the rest.",
        whose, late > early ? "rose" : "hardly fell", early, counted(criterion.window, "trial"),
        late);
    const bool is_flat = early - late < kLeastShareOfFall * (1 - criterion.ratio) * early;
    if (is_flat && habituated > 0)
      summary_.warnings.push_back(fmt::format(
          "{} The {:.0f}% who met the criterion probably did so by chance, in a run of items that "
          "drew short looks. A fixed procedure.presentations treats all infants alike.",
          fact, 100 * habituated));
    else if (habituated < 0.5)
      summary_.warnings.push_back(fmt::format(
          "{} Raise procedure.presentations_per_trial or procedure.criterion.max_trials.",
          is_flat ? fact
                  : fmt::format("Most infants{} did not habituate, but all are in the summary.",
                                whose)));
  }

  void add_curve() {
    Table table{"familiarisation"};
    const size_t trials = everyone_.size(setup_.series("curve"));
    // The first row is made even for nobody, so that the table has its columns.
    for (size_t trial = 0; trial < std::max<size_t>(trials, 1); ++trial) {
      RowWriter row = table.add_row();
      if (!setup_.group.name.empty()) row.text("group", setup_.group.name);
      row.integer("trial", trial + 1)
          .integer("infants", at("curve", trial).count)
          .estimate(setup_.kind.about.response, mean("curve", trial));
    }
    append_table(summary_.tables, trials > 0 ? table : table.select_rows({}));
  }

  const GroupSetup& setup_;
  const Procedure& procedure_;
  const Tally& everyone_;
  SummaryColumns& columns_;
  PointSummary& summary_;
  size_t last_;
  size_t tests_;
};

}  // namespace

void summarise_group(const GroupSetup& setup, const Tally& everyone, SummaryColumns& columns,
                     PointSummary& summary) {
  GroupSummary(setup, everyone, columns, summary).add_all();
}

}  // namespace deltalab::habituation
