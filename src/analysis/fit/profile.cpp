#include "analysis/fit/profile.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/fit/minimise.h"

namespace deltalab::fit {
namespace {

constexpr int kGridSteps = 8;
constexpr int kBisections = 5;
constexpr int kEvaluationsPerKey = 12;

using Places = std::vector<double>;

class Searcher {
 public:
  Searcher(std::span<const FreeKey> keys,
           const std::function<Misfit(std::span<const double>)>& misfit, double critical)
      : keys_(keys), misfit_(misfit), critical_(critical), best_(keys.size(), 0.5) {}

  Search run() {
    // The grids come first, so that the local search starts in the deepest valley.
    for (size_t key = 0; key < keys_.size(); ++key)
      for (int step = 0; step <= kGridSteps; ++step) profile_at(key, 1.0 * step / kGridSteps);
    minimise(
        [&](std::span<const double> places) { return at({places.begin(), places.end()}).deviance; },
        best_, 2 * kEvaluationsPerKey * keys_.size());
    for (size_t key = 0; key < keys_.size(); ++key)
      for (const int side : {-1, 1}) refine_bound(key, side);
    Search search{best_};
    for (size_t key = 0; key < keys_.size(); ++key) search.estimates.push_back(estimate(key));
    return search;
  }

 private:
  const Misfit& at(const Places& places) {
    if (!seen_.contains(places)) {
      const Misfit misfit = misfit_(places);
      if (seen_.empty() || misfit.deviance < seen_.at(best_).deviance) best_ = places;
      seen_[places] = misfit;
    }
    return seen_.at(places);
  }

  // Fixes one key, and refits the others.
  void profile_at(size_t key, double place) {
    profiled_.emplace(key, place);
    const auto deviance = [&](std::span<const double> others) {
      Places places(others.begin(), others.end());
      places.insert(places.begin() + key, place);
      return at(places).deviance;
    };
    Places others = best_;
    others.erase(others.begin() + key);
    if (others.empty())
      deviance(others);
    else
      minimise(deviance, others, kEvaluationsPerKey * others.size());
  }

  // The least misfit at each place where the key was profiled, and at its best.
  std::map<double, Misfit> profile_of(size_t key) const {
    std::map<double, Misfit> profile{{best_[key], seen_.at(best_)}};
    const auto [first, last] = profiled_.equal_range(key);
    for (const auto& [places, misfit] : seen_) {
      const double place = places[key];
      if (std::none_of(first, last, [&](const auto& entry) { return entry.second == place; }))
        continue;
      Misfit& least = profile.try_emplace(place, misfit).first->second;
      if (misfit.deviance < least.deviance) least = misfit;
    }
    return profile;
  }

  double rise(const Misfit& misfit) const {
    const Misfit& best = seen_.at(best_);
    return (misfit.deviance - best.deviance) / best.dispersion;
  }

  bool excluded(const Misfit& misfit) const {
    const Misfit& best = seen_.at(best_);
    const double doubt = misfit.bias + 2 * std::hypot(misfit.sd, best.sd);
    return rise(misfit) - doubt / best.dispersion > critical_;
  }

  // The outermost place on one side that is not excluded, and the next beyond it. They are equal
  // if the range ends there.
  std::pair<double, double> bracket(size_t key, int side) const {
    const std::map<double, Misfit> profile = profile_of(key);
    std::vector<std::pair<double, Misfit>> inwards(profile.begin(), profile.end());
    if (side > 0) std::reverse(inwards.begin(), inwards.end());
    size_t inside = 0;
    while (excluded(inwards[inside].second)) ++inside;
    return {inwards[inside].first, inwards[inside > 0 ? inside - 1 : 0].first};
  }

  void refine_bound(size_t key, int side) {
    for (int step = 0; step < kBisections; ++step)
      if (const auto [inside, outside] = bracket(key, side); inside != outside)
        profile_at(key, (inside + outside) / 2);
  }

  KeyEstimate estimate(size_t key) const {
    const FreeKey& free = keys_[key];
    const auto [lowest_inside, below] = bracket(key, -1);
    const auto [highest_inside, above] = bracket(key, 1);
    // A key that cannot go below 0 needs no data to bound it there.
    const bool has_floor = below != lowest_inside || free.low == free.allowed.least;
    KeyEstimate estimate{.free = free,
                         .value = free.value_at(best_[key]),
                         .lower = free.value_at(below),
                         .upper = free.value_at(above),
                         .identified = has_floor && above != highest_inside};
    for (const auto& [place, misfit] : profile_of(key))
      estimate.profile.push_back(
          {free.value_at(place), rise(misfit), excluded(misfit), misfit.link});
    return estimate;
  }

  std::span<const FreeKey> keys_;
  const std::function<Misfit(std::span<const double>)>& misfit_;
  double critical_;
  Places best_;
  std::map<Places, Misfit> seen_;
  std::multimap<size_t, double> profiled_;  // keys and their places
};

}  // namespace

Search search_keys(std::span<const FreeKey> keys,
                   const std::function<Misfit(std::span<const double> places)>& misfit,
                   double critical) {
  return Searcher(keys, misfit, critical).run();
}

}  // namespace deltalab::fit
