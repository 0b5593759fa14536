#include <cmath>

#include "base/text.h"
#include "habituation/measures.h"

namespace deltalab::habituation {
namespace {

// With more test items than this, looking.csv alone has a row for each.
constexpr size_t kMostItemsAsColumns = 12;
constexpr size_t kMostHeadlines = 8;

class GroupSummary {
 public:
  GroupSummary(const Arm& arm, const Tally& everyone, PointSummary& summary)
      : arm_(arm),
        procedure_(arm.procedure),
        everyone_(everyone),
        summary_(summary),
        last_(arm.last_checkpoint()),
        tests_(arm.group.test.size()) {}

  void add_all() {
    add_looking();
    if (arm_.comparisons.shift) add_shift();
    for (const Contrast& contrast : arm_.comparisons.contrasts) add_contrast(contrast.name);
    if (procedure_.criterion) add_criterion();
    add_curve();
  }

 private:
  Moments at(std::string_view what, size_t index = 0) const {
    return everyone_.at(arm_.series(what), index);
  }
  Estimate mean(std::string_view what, size_t index = 0) const {
    return mean_estimate(at(what, index));
  }
  // A ratio of means, since one infant's index is wild where N is near C.
  Estimate shift_index(size_t checkpoint) const {
    return ratio_estimate(at("rise", checkpoint), at("range", checkpoint),
                          at("rise - range", checkpoint));
  }

  void column(const std::string& name, const Estimate& value, bool headline = false) {
    const std::string full = arm_.group.name.empty() ? name : arm_.group.name + "_" + name;
    RowWriter(summary_.tables[0], 0).estimate(full, value);
    if (headline && summary_.headline.size() < kMostHeadlines) summary_.headline.push_back(full);
  }

  // The columns NAME, NAME_untrained and, if there is such a test, NAME_earlier.
  template <class Value>
  void stage_columns(const std::string& name, bool headline, const Value& value) {
    column(name, value(last_), headline);
    for (const Stage stage : {kUntrained, kEarlier})
      if (const auto checkpoint = procedure_.checkpoint_of[stage])
        column(name + "_" + kStageNames[stage], value(*checkpoint));
  }

  RowWriter course_row(Table& table, size_t checkpoint) const {
    const char* name = "";
    for (size_t stage = 0; stage < kStages; ++stage)
      if (procedure_.checkpoint_of[stage] == checkpoint) name = kStageNames[stage];
    RowWriter row = table.add_row();
    if (!arm_.group.name.empty()) row.text("group", arm_.group.name);
    return row.integer("presentations", procedure_.checkpoints[checkpoint]).text("stage", name);
  }

  void finding(const std::string& sentence) {
    if (at("trials").count == 0) return;
    summary_.findings.push_back(arm_.group.name.empty()
                                    ? sentence
                                    : fmt::format("Group {}. {}", arm_.group.name, sentence));
  }

  void add_looking() {
    Table table{"looking"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      for (size_t item = 0; item < tests_; ++item)
        course_row(table, checkpoint)
            .text("item", arm_.group.test[item].name)
            .estimate("looking", mean("looking", checkpoint * tests_ + item));
    append_table(summary_.tables, table);

    const bool by_item = tests_ <= kMostItemsAsColumns;
    const bool leads = arm_.group.name.empty() || arm_.comparisons.contrasts.empty();
    stage_columns("looking", !by_item, [&](size_t point) { return mean("mean looking", point); });
    if (procedure_.checkpoint_of[kEarlier])
      column("looking_falls", share_estimate(at("looking falls")));
    std::vector<std::string> parts;
    for (size_t item = 0; item < tests_ && by_item; ++item) {
      const auto looking = [&](size_t point) { return mean("looking", point * tests_ + item); };
      stage_columns("looking_at_" + arm_.group.test[item].name, leads && item < 4, looking);
      parts.push_back(
          fmt::format("{:.3f} at {}", looking(last_).value, arm_.group.test[item].name));
    }
    if (by_item) finding(fmt::format("Mean looking at test was {}.", listed(parts)));
  }

  void add_shift() {
    Table table{"shift"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      course_row(table, checkpoint).estimate("shift_index", shift_index(checkpoint));
    append_table(summary_.tables, table);
    stage_columns("shift_index", true, [&](size_t point) { return shift_index(point); });
    if (std::isfinite(shift_index(last_).value))
      finding(
          fmt::format("The shift index was {:.2f}: near 0 is the featural pattern, and near 1 "
                      "the correlational.",
                      shift_index(last_).value));
    if (const auto earlier = procedure_.checkpoint_of[kEarlier]) {
      column("index_rises", share_estimate(at("index rises")), true);
      column("index_crosses", share_estimate(at("index crosses")), true);
      finding(fmt::format(
          "After {} it was {:.2f}. From then it rose in {:.0f}% of networks, and "
          "from below 0.5 to above in {:.0f}%.",
          counted(procedure_.checkpoints[*earlier], "presentation"), shift_index(*earlier).value,
          100 * at("index rises").mean(), 100 * at("index crosses").mean()));
    }
    if (arm_.model.hidden_units() == 0) return;
    column("hidden_distance", mean("final distance"));
    column("hidden_distance_untrained", mean("untrained distance"));
    if (procedure_.checkpoint_of[kEarlier])
      column("hidden_distance_earlier", mean("earlier distance"));
  }

  void add_contrast(const std::string& name) {
    const auto difference = [&](size_t checkpoint) { return mean("contrast " + name, checkpoint); };
    Table table{"contrasts"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      course_row(table, checkpoint)
          .text("contrast", name)
          .estimate("difference", difference(checkpoint));
    append_table(summary_.tables, table);
    stage_columns(name, true, difference);
    column(name + "_learnt", mean("learnt " + name));
    column(name + "_positive", share_estimate(at("positive " + name)));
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
    if (at("habituated").mean() < 0.5)
      summary_.warnings.push_back(
          fmt::format("Most infants{} did not habituate, but all are in the summary. Raise "
                      "procedure.presentations_per_trial or procedure.criterion.max_trials.",
                      arm_.group.name.empty() ? "" : " of the group " + arm_.group.name));
  }

  void add_curve() {
    Table table{"familiarisation"};
    const size_t trials = everyone_.size(arm_.series("curve"));
    // The first row is made even for nobody, so that the table has its columns.
    for (size_t trial = 0; trial < std::max<size_t>(trials, 1); ++trial) {
      RowWriter row = table.add_row();
      if (!arm_.group.name.empty()) row.text("group", arm_.group.name);
      row.integer("trial", trial + 1)
          .integer("infants", at("curve", trial).count)
          .estimate("looking", mean("curve", trial));
    }
    append_table(summary_.tables, trials > 0 ? table : table.select_rows({}));
  }

  const Arm& arm_;
  const Procedure& procedure_;
  const Tally& everyone_;
  PointSummary& summary_;
  size_t last_;
  size_t tests_;
};

}  // namespace

void summarise_group(const Arm& arm, const Tally& everyone, PointSummary& summary) {
  GroupSummary(arm, everyone, summary).add_all();
}

}  // namespace deltalab::habituation
