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
       .help = "Consecutive trials whose looking is summed.",
       .label = "Trials in a window"},
      {.key = "procedure.criterion.ratio",
       .accepts = kNumber,
       .range = {0, 1, true},
       .fallback = usual.ratio,
       .help = "Familiarisation ends when a window's looking is less than this share of the "
               "baseline's.",
       .label = "Habituation criterion"},
      {.key = "procedure.criterion.baseline",
       .choices = {"first", "longest"},
       .fallback = "first",
       .help = "The baseline is the first window, or the one with the longest looking so far."},
      {.key = "procedure.criterion.windows",
       .choices = {"sliding", "fixed"},
       .fallback = "sliding",
       .help = "Sliding windows are trials 1-3, 2-4 and so on; fixed ones are 1-3, 4-6."},
      {.key = "procedure.criterion.overlap",
       .accepts = kBoolean,
       .fallback = usual.overlap,
       .help = "Whether a window may share trials with the baseline."},
      {.key = "procedure.criterion.max_trials",
       .accepts = kInteger,
       .range = {2, 1000},
       .fallback = static_cast<int>(usual.max_trials),
       .help = "An infant who has not habituated by this trial goes on to the test all the same."},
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
