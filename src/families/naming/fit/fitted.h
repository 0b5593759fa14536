// All that a fit found, before it is put into tables and words.
#pragma once

#include "families/naming/fit/scoring.h"
#include "fitting/model_fit.h"

namespace deltalab::naming::fit {

// The places of the predictors in the comparison.
enum Rival : size_t { kNoEffect, kPosition, kModel };

struct Fitted {
  const Observations& observations;
  const ScoredTrials& scored;
  const Measure& time;      // the model's
  bool has_rule;            // the model has the key model.rule
  fitting::ModelFit model;  // its keys include those that were fitted to errors
  int64_t networks = 0;
  int64_t unconverged = 0;
  fitting::Link no_effect, position;
  // With repetition taken out, as in the comparisons. Only in cycles, or where sets go on over
  // sessions, do they differ from the model's slope and its prediction's simulation share.
  Estimate link_beyond_priming;
  double share_beyond_priming = 0;
  fitting::Comparison comparison;
  Table error_rates;  // without rows unless error codes were named

  bool link_failed() const { return !(model.link.slope.value > 0); }
  bool is_settled() const { return share_beyond_priming <= fitting::kMostSimulationShare; }
};

std::vector<Table> fit_tables(const Fitted& fitted);
std::vector<std::string> fit_findings(const Fitted& fitted);
std::vector<std::string> fit_warnings(const Fitted& fitted);

}  // namespace deltalab::naming::fit
