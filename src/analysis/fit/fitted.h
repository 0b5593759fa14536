#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "analysis/fit/held_out.h"
#include "analysis/fit/profile.h"

namespace deltalab::fit {

// All that a fit found, before it is put into tables and words.
struct Fitted {
  const Observations& observations;
  const Scored& scored;
  std::vector<KeyEstimate> keys;
  Prediction prediction;  // at the keys' best values
  int64_t networks = 0;
  int64_t unconverged = 0;
  Link no_effect, position, model;
  // With repetition taken out, as in the comparisons. Only in cycles, or where sets go on over
  // sessions, do they differ from the model's slope and the prediction's simulation share.
  Estimate link_beyond_priming;
  double share_beyond_priming = 0;
  bool link_identified = false;
  HeldOutErrors errors;
  Table error_rates;  // without rows unless error codes were named

  Estimate model_gain() const { return gain(errors, errors.model, errors.no_effect); }
  Estimate position_gain() const { return gain(errors, errors.position, errors.no_effect); }
  Estimate advantage() const { return gain(errors, errors.model, errors.position); }
  bool link_failed() const { return !(model.slope.value > 0); }
  // With more simulation error than this, the model cannot be judged.
  static constexpr double kMostSimulationShare = 0.05;
  bool is_link_settled() const { return prediction.simulation_share <= kMostSimulationShare; }
  bool is_settled() const { return share_beyond_priming <= kMostSimulationShare; }
  bool is_unopposed() const { return std::isnan(position.slope.value) && advantage().lower > 0; }
  // Position pays for its slope where it predicts nothing, and to do less badly is no win.
  bool is_empty_lead() const {
    return advantage().lower > 0 && !(position_gain().value > 0) && !(model_gain().lower > 0);
  }
};

// "wins", "ties" or "loses", by where the interval of a gain lies.
inline const char* outcome_of(const Estimate& gain) {
  if (gain.lower > 0) return "wins";
  return gain.upper < 0 ? "loses" : "ties";
}

inline const char* outcome_against_position(const Fitted& fitted) {
  if (fitted.is_unopposed()) return "unsettled";
  return fitted.is_empty_lead() ? "ties" : outcome_of(fitted.advantage());
}

std::vector<Table> fit_tables(const Fitted& fitted);
std::vector<std::string> fit_findings(const Fitted& fitted);
std::vector<std::string> fit_warnings(const Fitted& fitted);

}  // namespace deltalab::fit
