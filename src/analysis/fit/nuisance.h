// What the model and its baselines all get: an intercept for each sitting and for each word, a
// slope over trial numbers, and a curve for repetition. Once these are taken out of both the times
// and a predictor, the predictor's coefficient is a plain regression of one on the other (Frisch,
// Waugh and Lovell).
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "analysis/fit/observations.h"

namespace deltalab::fit {

// The scored trials. Every vector of "values" in this folder is parallel to these.
struct Scored {
  std::vector<size_t> trial;  // in Observations
  std::vector<int> person;
  std::vector<int> sitting;
  std::vector<int> word;  // numbered among the scored words alone
  std::vector<double> number, position, rt;
  // Centred within sittings: the trial numbers, then any terms for repetition and for earlier
  // sessions.
  std::vector<std::vector<double>> covariates;
  size_t people = 0, sittings = 0, words = 0;

  // Refuses data with too little to score, or too many words.
  explicit Scored(const Observations& observations);
  size_t size() const { return trial.size(); }
};

// Whether a regression has the terms beyond trial number, so that a predictor gets no credit for
// what they explain.
enum class Priming { kTakenOut, kLeftIn };

class Nuisance {
 public:
  // Words and slopes are estimated from the people for whom `training` holds. Every sitting
  // gets its own intercept. `scored` must outlive this.
  Nuisance(const Scored& scored, std::vector<bool> training, Priming priming);
  ~Nuisance();
  Nuisance(const Nuisance&) = delete;
  Nuisance& operator=(const Nuisance&) = delete;

  // For everyone's trials, held-out people's included. All 0 if nothing is left of `values`.
  std::vector<double> residuals(std::span<const double> values) const;
  bool trains_on(int person) const { return training_[person]; }

 private:
  struct Solver;

  const Scored& scored_;
  std::vector<bool> training_;
  std::span<const std::vector<double>> covariates_;
  std::unique_ptr<Solver> solver_;
};

// Less the mean of their sitting.
std::vector<double> centred(const Scored& scored, std::span<const double> values);

}  // namespace deltalab::fit
