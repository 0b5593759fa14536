#include "analysis/fit/link.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace deltalab::fit {
namespace {

double dot(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

// Every prediction must cover the same trials, or their fits could not be compared.
std::vector<double> scored_boosts(const Scored& scored, const std::vector<double>& of_trials) {
  std::vector<Moments> words(scored.words);
  Moments all;
  std::vector<double> boosts;
  for (size_t i = 0; i < scored.size(); ++i) {
    boosts.push_back(of_trials[scored.trial[i]]);
    words[scored.word[i]].add(boosts[i]);
    all.add(boosts[i]);
  }
  for (size_t i = 0; i < scored.size(); ++i) {
    const Moments& own = words[scored.word[i]];
    if (std::isnan(boosts[i])) boosts[i] = (own.count > 0 ? own : all).running_mean;
  }
  return boosts;
}

}  // namespace

std::vector<double> products_by_person(const Scored& scored, std::span<const double> a,
                                       std::span<const double> b) {
  std::vector<double> sums(scored.people);
  for (size_t i = 0; i < scored.size(); ++i) sums[scored.person[i]] += a[i] * b[i];
  return sums;
}

double total(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

Linker::Linker(const Scored& scored, Priming priming)
    : scored_(scored),
      nuisance_(scored, std::vector(scored.people, true), priming),
      times_(nuisance_.residuals(scored.rt)),
      contributors_(std::set(scored.person.begin(), scored.person.end()).size()) {}

Link Linker::link(std::span<const double> predictor) const {
  const std::vector<double> x = nuisance_.residuals(predictor);
  Link link{.residuals = times_};
  const double spread = dot(x, x);
  if (spread == 0) return link;
  const double slope = dot(x, times_) / spread;
  for (size_t i = 0; i < x.size(); ++i) link.residuals[i] -= slope * x[i];

  // The sandwich estimate, with people as clusters.
  const std::vector<double> scores = products_by_person(scored_, x, link.residuals);
  const double people = contributors_;
  const double variance = people / (people - 1) * dot(scores, scores) / (spread * spread);
  const double margin = t_critical(people - 1) * std::sqrt(variance);
  link.slope = {slope, kMissing, slope - margin, slope + margin};
  const double if_independent = dot(link.residuals, link.residuals) / x.size() / spread;
  if (if_independent > 0) link.design_effect = std::max(1.0, variance / if_independent);
  return link;
}

Prediction Linker::predict(const Replay& replay) const {
  using Half = Replay::Half;
  const std::vector<double> of_trials = replay.boosts(Half::kBoth);
  Prediction prediction{scored_boosts(scored_, of_trials)};
  for (const size_t trial : scored_.trial) prediction.unnamed += std::isnan(of_trials[trial]);

  // The mean of the halves has as much simulation error as half their difference.
  std::vector<double> error = scored_boosts(scored_, replay.boosts(Half::kOdd));
  const std::vector<double> even = scored_boosts(scored_, replay.boosts(Half::kEven));
  for (size_t i = 0; i < error.size(); ++i) error[i] = (error[i] - even[i]) / 2;
  error = nuisance_.residuals(error);
  const std::vector<double> x = nuisance_.residuals(prediction.boosts);
  if (dot(x, x) > 0) prediction.simulation_share = std::min(1.0, dot(error, error) / dot(x, x));
  return prediction;
}

}  // namespace deltalab::fit
