#include <cmath>

#include "core/text.h"
#include "families/habituation/headline_measures.h"
#include "families/habituation/measures.h"

namespace deltalab::habituation {
namespace {

// With more test items than this, looking.csv alone has a row for each.
constexpr size_t kMostItemsAsColumns = 12;

using enum Prominence;

Prominence headline_if(bool holds) { return holds ? kHeadline : kMinor; }

// Where the 95% interval lies; empty if there is none.
std::string side_of(const Estimate& estimate, double line) {
  if (std::isnan(estimate.lower)) return "";
  if (estimate.lower > line) return "above";
  return estimate.upper < line ? "below" : "not clearly different from";
}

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
        tests_(setup.phase.tests.size()) {}

  void add_all() {
    if (tests_ > 0) add_looking();
    if (setup_.comparisons.shift) add_shift();
    for (const Contrast& contrast : setup_.comparisons.contrasts) add_contrast(contrast);
    if (procedure_.criterion) add_criterion();
    add_extras();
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

  void column(const std::string& name, const Estimate& value) {
    columns_.add(ours(name), "", value);
  }
  void unit_free_headline(const std::string& name, const Estimate& value, const Measure& meaning) {
    columns_.add(ours(name), "", value, kUnitFreeHeadline, meaning);
  }

  // The columns NAME, NAME_untrained and, if there is such a test, NAME_earlier.
  template <class Value>
  void stage_columns(const ColumnStem& measure, Prominence prominence, const Measure& meaning,
                     const Value& value) {
    columns_.add(measure, "", value(last_), prominence, meaning);
    for (const Stage stage : {kUntrained, kEarlier})
      if (const auto checkpoint = procedure_.checkpoint_of[stage])
        columns_.add(measure, std::string("_") + setup_.stage_name(stage), value(*checkpoint));
  }

  RowWriter course_row(Table& table, size_t checkpoint) const {
    const char* name = "";
    for (size_t stage = 0; stage < kStages; ++stage)
      if (procedure_.checkpoint_of[stage] == checkpoint) name = setup_.stage_name(stage);
    return setup_.add_row(table)
        .integer("presentations", procedure_.checkpoints[checkpoint])
        .text("stage", name);
  }

  void finding(const std::string& sentence) {
    if (at("trials").count == 0) return;
    std::string lead;
    if (!setup_.phase.name.empty()) lead += fmt::format("Phase {}. ", setup_.phase.name);
    if (!setup_.group.name.empty()) lead += fmt::format("Group {}. ", setup_.group.name);
    summary_.findings.push_back(lead + sentence);
  }

  const char* control() const {
    return setup_.phase_index == 0 ? "before any learning" : "before this phase";
  }

  void add_extras() {
    std::vector<double> means;
    for (const Measure& extra : setup_.kind.about.extras) {
      const Estimate estimate = mean("extras", means.size());
      columns_.add(ours(extra.name), "", estimate, kHeadline, extra);
      means.push_back(estimate.value);
    }
    const std::string warning = setup_.model.shortfall(means);
    const std::string owner = whose(setup_.group, setup_.phase);
    if (!warning.empty())
      summary_.warnings.push_back(owner.empty() ? warning
                                                : fmt::format("Infants{}: {}", owner, warning));
  }

  void add_looking() {
    Table table{"looking"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      for (size_t item = 0; item < tests_; ++item)
        course_row(table, checkpoint)
            .text("item", setup_.phase.tests[item].name)
            .estimate(setup_.kind.about.response, mean("looking", checkpoint * tests_ + item));
    append_table(summary_.tables, table);

    const bool by_item = tests_ <= kMostItemsAsColumns;
    const bool leads = setup_.group.name.empty() || setup_.comparisons.contrasts.empty();
    stage_columns(ours("looking"), headline_if(!by_item),
                  looking_at("the test items", setup_.kind.about.response),
                  [&](size_t point) { return mean("mean looking", point); });
    if (procedure_.checkpoint_of[kEarlier])
      column("looking_falls", share_estimate(at("looking falls")));
    std::vector<std::string> parts;
    for (size_t item = 0; item < tests_ && by_item; ++item) {
      const auto looking = [&](size_t point) { return mean("looking", point * tests_ + item); };
      const std::string& name = setup_.phase.tests[item].name;
      stage_columns(
          {setup_.group.name, "looking_at_" + name, fmt::format("the test item '{}'", name)},
          headline_if(leads && item < 4), looking_at("item " + name, setup_.kind.about.response),
          looking);
      if (!std::isnan(looking(last_).value))
        parts.push_back(fmt::format("{:.3f} at {}", looking(last_).value, name));
    }
    if (by_item) finding(fmt::format("Mean looking at test was {}.", listed(parts)));
  }

  void add_shift() {
    Table table{"shift"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      course_row(table, checkpoint).estimate("shift_index", shift_index(checkpoint));
    append_table(summary_.tables, table);
    stage_columns(ours("shift_index"), kUnitFreeHeadline, shift_index_measure(),
                  [&](size_t point) { return shift_index(point); });
    if (procedure_.checkpoint_of[kEarlier]) {
      unit_free_headline("index_rises", share_estimate(at("index rises")),
                         share_of_infants("whose shift index rises"));
      unit_free_headline("index_crosses", share_estimate(at("index crosses")),
                         share_of_infants("whose shift index rises past 0.5"));
    }
    add_shift_findings();
    if (setup_.hidden_units() == 0) return;
    column("hidden_distance", mean("final distance"));
    column(std::string("hidden_distance_") + setup_.stage_name(kUntrained),
           mean("untrained distance"));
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
    if (setup_.kind.learns && setup_.phase_index == 0 && !setup_.is_trained()) {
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

  void add_contrast(const Contrast& contrast) {
    const std::string& name = contrast.name;
    const std::string noun = contrast.is_preference ? "preference" : "contrast";
    const auto value = [&](size_t checkpoint) {
      const Moments values = at("contrast " + name, checkpoint);
      return contrast.is_preference ? mean_share_estimate(values) : mean_estimate(values);
    };
    Table table{noun + "s"};
    for (size_t checkpoint = 0; checkpoint <= last_; ++checkpoint)
      course_row(table, checkpoint)
          .text(noun, name)
          .estimate(contrast.is_preference ? "share" : "difference", value(checkpoint));
    append_table(summary_.tables, table);
    const ColumnStem measure{setup_.group.name, name, fmt::format("the {} '{}'", noun, name)};
    stage_columns(measure, contrast.is_preference ? kUnitFreeHeadline : kHeadline,
                  contrast.is_preference ? preference_measure(name) : contrast_measure(name),
                  value);
    columns_.add(measure, "_learnt", mean("learnt " + name));
    columns_.add(measure, "_positive", share_estimate(at("positive " + name)));
    warn_of_missing_scores(contrast, measure.meaning);
    if (at("positive " + name).count == 0) return;
    if (contrast.is_preference)
      tell_of_preference(name);
    else
      finding(fmt::format(
          "The contrast '{}' was {:+.3f}, against {:+.3f} {}, and was positive in {:.0f}% of "
          "infants.",
          name, value(last_).value, value(0).value, control(),
          100 * at("positive " + name).mean()));
  }

  void warn_of_missing_scores(const Contrast& contrast, const std::string& called) {
    const auto missing = std::llround(at("trials").count - at("positive " + contrast.name).count);
    if (missing > 0)
      summary_.warnings.push_back(fmt::format(
          "There is no value of {} for {}{}, who had no test item on one of its sides{}.", called,
          counted(missing, "infant"), whose(setup_.group, setup_.phase),
          contrast.is_preference ? ", or no looking above 0 to share out" : ""));
  }

  void tell_of_preference(const std::string& name) {
    const Estimate share = mean_share_estimate(at("contrast " + name, last_));
    std::string sentence = fmt::format("The preference '{}' was {:.1f}%", name, 100 * share.value);
    if (const std::string side = side_of(share, 0.5); !side.empty())
      sentence += fmt::format(" (95% interval {:.1f} to {:.1f}), which is {} 50%",
                              100 * share.lower, 100 * share.upper, side);
    const std::string side = side_of(mean("learnt " + name), 0);
    if (setup_.kind.learns)
      sentence += fmt::format(", {} the {:.1f}% {}", side.empty() ? "against" : "and " + side,
                              100 * mean("contrast " + name, 0).value, control());
    finding(sentence + ".");
  }

  void add_criterion() {
    unit_free_headline("trials", mean("trials"),
                       {.title = "Length of familiarisation", .axis = "Trials"});
    unit_free_headline("habituated", share_estimate(at("habituated")),
                       share_of_infants("who met the criterion"));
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
    const std::string owner = whose(setup_.group, setup_.phase);
    if (procedure_.criterion) {
      warn_unless_criterion_is_earned(*procedure_.criterion, trials, owner);
    } else if (setup_.is_trained() && trials >= kFewestTrials && trials == at("trials").mean()) {
      const double early = looking_in_trials(0, trials / 4);
      const double late = looking_in_trials(trials - trials / 4, trials);
      if (late >= early)
        summary_.warnings.push_back(fmt::format(
            "The infants{} did not habituate: looking was {:.3f} in the first quarter of the "
            "trials, and {:.3f} in the last.",
            owner, early, late));
    }
  }

  void warn_unless_criterion_is_earned(const Criterion& criterion, size_t trials,
                                       const std::string& owner) {
    // Of the fall that the criterion asks for. Most infants who habituate have made all of it.
    constexpr double kLeastShareOfFall = 0.2;
    const double early = looking_in_trials(0, criterion.window);
    const double late = looking_in_trials(criterion.window, trials);
    const double habituated = at("habituated").mean();
    const std::string fact = fmt::format(
        "The infants{} did not habituate: mean looking {}, from {:.3f} in the first {} to {:.3f} "
        "in the rest.",
        owner, late > early ? "rose" : "hardly fell", early, counted(criterion.window, "trial"),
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
                                owner)));
  }

  void add_curve() {
    Table table{"familiarisation"};
    const size_t trials = everyone_.size(setup_.series("curve"));
    // The first row is made even for nobody, so that the table has its columns.
    for (size_t trial = 0; trial < std::max<size_t>(trials, 1); ++trial) {
      setup_.add_row(table)
          .integer("trial", trial + 1)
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
