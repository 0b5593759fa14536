#include "analysis/fit/nuisance.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace deltalab::fit {
namespace {

// A broken line in a count: free at each of the first few values, where priming changes fast, and
// ever straighter after them.
void add_curve(const Observations& observations, int Trial::* count, Scored& scored) {
  int most = 1;
  for (const size_t trial : scored.trial) most = std::max(most, observations.trials[trial].*count);
  constexpr int kFreeValues = 6;
  for (int knot = 1; knot < most;) {
    knot += knot < kFreeValues ? 1 : knot / 3;
    std::vector<double> term;
    term.reserve(scored.size());
    for (const size_t trial : scored.trial)
      term.push_back(std::min(observations.trials[trial].*count, knot));
    term = centred(scored, term);
    if (std::find(scored.covariates.begin(), scored.covariates.end(), term) ==
        scored.covariates.end())
      scored.covariates.push_back(std::move(term));
  }
}

// Priming fades. This is a broken line in the logarithm of the lag, whose pieces each span at least
// a doubling and enough trials to estimate a slope.
void add_fading(const Observations& observations, Scored& scored) {
  constexpr size_t kFewestTrials = 20;
  std::vector<int> lags;
  for (const size_t trial : scored.trial)
    if (observations.trials[trial].lag > 0) lags.push_back(observations.trials[trial].lag);
  std::sort(lags.begin(), lags.end());
  for (size_t begin = 0; begin + kFewestTrials < lags.size() && lags[begin] < lags.back();) {
    const int low = lags[begin];
    const int high = std::min(lags.back(), std::max(2 * low, lags[begin + kFewestTrials]));
    std::vector<double> term;
    term.reserve(scored.size());
    for (const size_t trial : scored.trial) {
      const int lag = observations.trials[trial].lag;
      term.push_back(std::log(lag > 0 ? std::clamp(lag, low, high) : high));
    }
    scored.covariates.push_back(centred(scored, term));
    begin = std::upper_bound(lags.begin(), lags.end(), high) - lags.begin() - 1;
  }
}

void add_carry_over(const Observations& observations, Scored& scored) {
  std::vector<double> term;
  term.reserve(scored.size());
  for (const size_t trial : scored.trial) term.push_back(observations.trials[trial].carried);
  if (std::count(term.begin(), term.end(), 0) < term.size())
    scored.covariates.push_back(centred(scored, term));
}

}  // namespace

Scored::Scored(const Observations& observations)
    : people(observations.people.size()), sittings(observations.sittings.size()) {
  constexpr size_t kMostWords = 2000;
  std::map<int32_t, int> word_numbers;
  for (size_t index = 0; index < sittings; ++index) {
    const Sitting& own = observations.sittings[index];
    for (size_t at = own.begin; at < own.end; ++at) {
      const Trial& observed = observations.trials[at];
      if (!observed.is_scored()) continue;
      trial.push_back(at);
      person.push_back(own.person);
      sitting.push_back(index);
      word.push_back(
          word_numbers.try_emplace(observations.words[at], word_numbers.size()).first->second);
      number.push_back(observed.number);
      position.push_back(observed.position);
      rt.push_back(observed.rt);
    }
  }
  words = word_numbers.size();
  if (words > kMostWords)
    reject(observations.where, "there are {}, and a fit takes up to {}",
           counted(words, "target word"), counted(kMostWords, "word"));
  covariates = {centred(*this, number)};
  add_curve(observations, &Trial::times_named, *this);
  add_curve(observations, &Trial::round, *this);
  add_fading(observations, *this);
  add_carry_over(observations, *this);
  const size_t contributors = std::set(person.begin(), person.end()).size();
  if (contributors < 3 || size() <= words + sittings + covariates.size() + 1)
    reject(observations.where,
           "too little to fit: {} of {} can be scored (correct, timed and in a set), against "
           "intercepts for {} and {}. Check data.correct, data.rt and data.set",
           counted(size(), "trial"), counted(contributors, "participant"), counted(words, "word"),
           counted(sittings, "session"));
}

std::vector<double> centred(const Scored& scored, std::span<const double> values) {
  std::vector<Moments> means(scored.sittings);
  for (size_t i = 0; i < scored.size(); ++i) means[scored.sitting[i]].add(values[i]);
  std::vector<double> rest(scored.size());
  for (size_t i = 0; i < scored.size(); ++i) rest[i] = values[i] - means[scored.sitting[i]].mean();
  return rest;
}

struct Nuisance::Solver {
  Eigen::LLT<Eigen::MatrixXd> factors;
};

// The unknowns are the words' intercepts, then the slopes. Centring has removed the sittings'.
Nuisance::Nuisance(const Scored& scored, std::vector<bool> training, Priming priming)
    : scored_(scored),
      training_(std::move(training)),
      covariates_(scored.covariates.data(),
                  priming == Priming::kTakenOut ? scored.covariates.size() : 1) {
  // The intercepts are known only up to a constant. This picks those nearest to 0, which also
  // gives the average to a word that only held-out people named.
  constexpr double kRidge = 1e-7;
  const Eigen::Index slopes = scored.words;
  const Eigen::Index unknowns = slopes + covariates_.size();
  Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(unknowns, unknowns);
  for (size_t begin = 0, end = 0; begin < scored.size(); begin = end) {
    std::map<int, double> counts;
    for (; end < scored.size() && scored.sitting[end] == scored.sitting[begin]; ++end) {
      if (!trains_on(scored.person[end])) continue;
      counts[scored.word[end]] += 1;
      for (size_t a = 0; a < covariates_.size(); ++a) {
        normal(slopes + a, scored.word[end]) += covariates_[a][end];
        for (size_t b = 0; b <= a; ++b)
          normal(slopes + a, slopes + b) += covariates_[a][end] * covariates_[b][end];
      }
    }
    const std::vector<std::pair<int, double>> named(counts.begin(), counts.end());
    for (size_t a = 0; a < named.size(); ++a) {
      const auto [word, count] = named[a];
      normal(word, word) += count;
      for (size_t b = a; b < named.size(); ++b)
        normal(named[b].first, word) -= count * named[b].second / (end - begin);
    }
  }
  for (Eigen::Index i = 0; i < unknowns; ++i) normal(i, i) += kRidge * std::max(1.0, normal(i, i));
  solver_ = std::make_unique<Solver>(Solver{normal.llt()});
}

Nuisance::~Nuisance() = default;

std::vector<double> Nuisance::residuals(std::span<const double> values) const {
  const Eigen::Index slopes = scored_.words;
  std::vector<double> rest = centred(scored_, values);
  // The second pass takes out what the ridge left in.
  for (int pass = 0; pass < 2; ++pass) {
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(slopes + covariates_.size());
    for (size_t i = 0; i < rest.size(); ++i) {
      if (!trains_on(scored_.person[i])) continue;
      sums[scored_.word[i]] += rest[i];
      for (size_t a = 0; a < covariates_.size(); ++a)
        sums[slopes + a] += covariates_[a][i] * rest[i];
    }
    const Eigen::VectorXd solution = solver_->factors.solve(sums);
    for (size_t i = 0; i < rest.size(); ++i) {
      double fitted = solution[scored_.word[i]];
      for (size_t a = 0; a < covariates_.size(); ++a)
        fitted += solution[slopes + a] * covariates_[a][i];
      rest[i] -= fitted;
    }
    rest = centred(scored_, rest);
  }
  // Boosts are floats, so less than this is rounding.
  constexpr double kNothing = 1e-13;
  double left = 0;
  double whole = 0;
  for (size_t i = 0; i < rest.size(); ++i) {
    left += rest[i] * rest[i];
    whole += values[i] * values[i];
  }
  if (left <= kNothing * whole) std::fill(rest.begin(), rest.end(), 0);
  return rest;
}

}  // namespace deltalab::fit
