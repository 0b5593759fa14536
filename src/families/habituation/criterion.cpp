#include "families/habituation/criterion.h"

#include <numeric>

namespace deltalab::habituation {

std::vector<Parameter> criterion_parameters() {
  const Criterion usual;
  std::vector<Parameter> declared{
      {.key = "procedure.criterion.window",
       .accepts = kInteger,
       .range = {1, 100},
       .fallback = static_cast<int>(usual.window),
       .help =
           "How many consecutive trials are added together to judge habituation. With 3, total "
           "looking over the latest three trials is compared with that over three baseline trials.",
       .label = "Trials in a window"},
      {.key = "procedure.criterion.ratio",
       .accepts = kNumber,
       .range = {0, 1, true},
       .fallback = usual.ratio,
       .help = "How far looking must fall for an infant to count as habituated: 0.5 means to less "
               "than half of the baseline. Lowering it makes the criterion stricter, so "
               "familiarisation lasts longer.",
       .label = "Habituation criterion"},
      {.key = "procedure.criterion.baseline",
       .choices = {"first", "longest"},
       .fallback = "first",
       .help = "Which trials the fall in looking is measured from: the \"first\" window of trials, "
               "or the window with the \"longest\" looking so far."},
      {.key = "procedure.criterion.windows",
       .choices = {"sliding", "fixed"},
       .fallback = "sliding",
       .help = "Whether the criterion is checked after every trial or only after each whole "
               "window. With windows of three, \"sliding\" uses trials 1-3, 2-4, 3-5 and so on, "
               "and \"fixed\" uses 1-3, 4-6, 7-9."},
      {.key = "procedure.criterion.overlap",
       .accepts = kBoolean,
       .fallback = usual.overlap,
       .help = "Whether trials that are part of the baseline may also count towards meeting the "
               "criterion. With sliding windows of three, that lets an infant habituate by trial 4 "
               "rather than trial 6."},
      {.key = "procedure.criterion.max_trials",
       .accepts = kInteger,
       .range = {2, 1000},
       .fallback = static_cast<int>(usual.max_trials),
       .help = "The most familiarisation trials that an infant gets. One who has not habituated by "
               "then is tested anyway, and stays in the results."},
  };
  for (Parameter& parameter : declared) parameter.only_when = {"procedure.presentations", {""}};
  return declared;
}

Criterion read_criterion(const Parameters& parameters) {
  const Criterion criterion{
      .window = static_cast<size_t>(parameters.integer("procedure.criterion.window")),
      .ratio = parameters.number("procedure.criterion.ratio"),
      .longest_baseline = parameters.text("procedure.criterion.baseline") == "longest",
      .fixed_windows = parameters.text("procedure.criterion.windows") == "fixed",
      .overlap = parameters.boolean("procedure.criterion.overlap"),
      .max_trials = static_cast<size_t>(parameters.integer("procedure.criterion.max_trials"))};
  const size_t fewest =
      criterion.window + (criterion.overlap && !criterion.fixed_windows ? 1 : criterion.window);
  if (criterion.max_trials < fewest)
    reject<ImpossibleDesign>(
        parameters.where("procedure.criterion.max_trials"),
        "this criterion takes at least {} trials to meet, but max_trials is {}", fewest,
        criterion.max_trials);
  return criterion;
}

bool CriterionWatch::add_trial(double looking) {
  looking_.push_back(looking);
  const size_t trial = looking_.size();
  const size_t window = criterion_->window;
  if (trial < window || (criterion_->fixed_windows && trial % window != 0)) return false;
  const double sum = std::accumulate(looking_.end() - window, looking_.end(), 0.0);
  if (baseline_end_ == 0 || (criterion_->longest_baseline && sum > baseline_)) {
    baseline_ = sum;
    baseline_end_ = trial;
    return false;
  }
  return (criterion_->overlap || trial - window >= baseline_end_) &&
         sum < criterion_->ratio * baseline_;
}

}  // namespace deltalab::habituation
