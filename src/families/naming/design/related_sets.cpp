#include "families/naming/design/related_sets.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "families/naming/design/forced_words.h"
#include "families/naming/design/neighbourhoods.h"

namespace deltalab::design {
namespace {

constexpr double kNothing = -std::numeric_limits<double>::infinity();
constexpr double kLeastGain = 1e-9;
constexpr size_t kSeedsTried = 150;

// For each set, its mean cosine to each of the others.
std::vector<std::vector<double>> closeness_between(const Pool& pool, std::span<const Set> sets) {
  std::vector<std::vector<double>> closeness(sets.size());
  for (size_t a = 0; a < sets.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      closeness[a].push_back(pool.closeness(sets[a], sets[b]));
      closeness[b].push_back(closeness[a].back());
    }
  }
  return closeness;
}

// `closeness` holds a set's mean cosine to each other set.
double crowding(std::span<const double> closeness) {
  if (closeness.empty()) return 0;
  return *std::max_element(closeness.begin(), closeness.end()) +
         std::accumulate(closeness.begin(), closeness.end(), 0.0) / closeness.size();
}

double own_merit(const Pool& pool, const Set& set) {
  return pool.closeness(set, set) - pool.mismatch(set);
}

// Judges designs one after another, and works out only what has to do with the sets that changed.
class Judge {
 public:
  explicit Judge(const Pool& pool) : pool_(pool) {}

  double merit(std::span<const Set> sets) {
    judged_.resize(sets.size());
    own_.resize(sets.size());
    closeness_.resize(sets.size(), std::vector<double>(sets.size() - 1));
    for (size_t set = 0; set < sets.size(); ++set)
      if (sets[set] != judged_[set]) update(sets, set);
    double sum = 0;
    for (size_t set = 0; set < sets.size(); ++set) sum += own_[set] - crowding(closeness_[set]);
    return sum / sets.size();
  }

 private:
  void update(std::span<const Set> sets, size_t changed) {
    judged_[changed] = sets[changed];
    own_[changed] = own_merit(pool_, sets[changed]);
    for (size_t other = 0; other < sets.size(); ++other) {
      if (other == changed) continue;
      const auto [b, a] = std::minmax(other, changed);
      closeness_[a][b] = closeness_[b][a - 1] = pool_.closeness(sets[a], sets[b]);
    }
  }

  const Pool& pool_;
  std::vector<Set> judged_;  // their number never changes
  std::vector<double> own_;
  std::vector<std::vector<double>> closeness_;  // as from closeness_between
};

// The place of one more set beside some that are fixed: which words it may use, and how it fares.
class Vacancy {
 public:
  // The set will hold `core`, which is empty or one of the `forced` groups.
  Vacancy(const Pool& pool, Neighbourhoods& neighbourhoods, std::span<const Set> fixed,
          const SetShape& shape, std::span<const Set> forced, Set core)
      : pool_(pool),
        neighbourhoods_(neighbourhoods),
        fixed_(neighbourhoods.footprints(fixed)),
        size_(shape.size),
        core_(std::move(core)),
        is_free_(free_beside(forced, shape)),
        to_fixed_(fixed.size()) {
    for (const Footprint* set : fixed_)
      for (const int word : set->barred) is_free_[word] = 0;
    for (const std::vector<double>& to_others : closeness_between(pool, fixed))
      nearest_.push_back(to_others.empty() ? kNothing
                                           : *std::max_element(to_others.begin(), to_others.end()));
  }

  // The best of the sets that grow from some random seed words. Empty if none can be filled.
  Set best_new_set(size_t seed_count, Random& random) {
    if (!core_.empty()) {
      Set grown = neighbourhoods_.grown(core_, is_free_);
      return grown.empty() ? grown : polished(std::move(grown));
    }
    std::vector<int> seeds;
    seeds.reserve(is_free_.size());
    for (int word = 0; word < pool_.size(); ++word)
      if (is_free_[word] != 0) seeds.push_back(word);
    random.shuffle(seeds);
    Set best;
    double best_merit = kNothing;
    for (size_t tried = 0; tried < seeds.size() && (tried < seed_count || best.empty()); ++tried) {
      Set grown = neighbourhoods_.grown({seeds[tried]}, is_free_);
      if (const double found = grown.empty() ? kNothing : merit(grown); found > best_merit) {
        best_merit = found;
        best = std::move(grown);
      }
    }
    return best.empty() || seed_count == 1 ? best : polished(std::move(best));
  }

  // Replaces one word at a time for as long as that helps.
  Set polished(Set set) {
    double best = merit(set);
    for (double before = kNothing; best > before;) {
      before = best;
      for (const int word : neighbourhoods_.nearest(set, is_free_)) {
        for (int& member : set) {
          if (pool_[member].is_forced) continue;
          const int old = std::exchange(member, word);
          const auto clashes = [&](int other) { return pool_.cannot_meet(word, other); };
          const double found =
              std::count_if(set.begin(), set.end(), clashes) == 1 ? merit(set) : kNothing;
          if (found > best + kLeastGain)
            best = found;
          else
            member = old;
        }
      }
    }
    return set;
  }

 private:
  // The words that are allowed, and would not stand in the way of forced ones.
  WordFlags free_beside(std::span<const Set> forced, const SetShape& shape) const {
    WordFlags free(pool_.size());
    for (int word = 0; word < pool_.size(); ++word)
      free[word] = shape.allows(word) && pool_[word].category != kFillerOnly;
    for (const Set& group : forced)
      for (const int member : group)
        for (int word = 0; word < pool_.size(); ++word)
          if (pool_.clash(member, word) || (shape.one_a_category && group != core_ &&
                                            pool_[word].category == pool_[member].category))
            free[word] = 0;
    return free;
  }

  // The part of the whole design's merit that depends on this set.
  double merit(const Set& set) {
    double harm_to_fixed = 0;
    for (size_t other = 0; other < fixed_.size(); ++other) {
      double closeness = 0;
      for (const int word : set) closeness += fixed_[other]->closeness[word] / size_;
      harm_to_fixed += std::max(nearest_[other], closeness) + closeness / fixed_.size();
      to_fixed_[other] = closeness;
    }
    return own_merit(pool_, set) - crowding(to_fixed_) - harm_to_fixed;
  }

  const Pool& pool_;
  Neighbourhoods& neighbourhoods_;
  std::vector<const Footprint*> fixed_;
  int size_;
  Set core_;
  WordFlags is_free_;
  std::vector<double> nearest_;   // each fixed set's closeness to its nearest fixed set
  std::vector<double> to_fixed_;  // room for merit() to work in
};

class Search {
 public:
  Search(const Pool& pool, Neighbourhoods& neighbourhoods, const SetShape& shape,
         std::span<const Set> forced, Random& random, const Monitor& monitor)
      : pool_(pool),
        neighbourhoods_(neighbourhoods),
        shape_(shape),
        forced_(forced),
        random_(random),
        monitor_(monitor),
        judge_(pool) {}

  // Adds to `kept`, then improves all. The first new set grows from one random word, not from the
  // best of many, or every restart would end in the same place.
  std::vector<Set> run(std::vector<Set> kept) && {
    sets_ = std::move(kept);
    for (size_t seeds = 1; std::ssize(sets_) < shape_.sets; seeds = kSeedsTried) {
      monitor_.throw_if_cancelled();
      Set next = vacancy_beside(sets_).best_new_set(seeds, random_);
      if (next.empty()) return std::move(sets_);
      sets_.push_back(std::move(next));
    }
    constexpr int kMostPasses = 6;
    merit_ = judge_.merit(sets_);
    double before = kNothing;
    for (int pass = 0; pass < kMostPasses && merit_ > before; ++pass) {
      before = merit_;
      for (int turn = 0; turn < shape_.sets; ++turn) {
        std::rotate(sets_.begin(), sets_.begin() + 1, sets_.end());
        reconsider_last();
        if (!shape_.one_a_category) trade_with_last();
      }
    }
    return std::move(sets_);
  }

 private:
  // It is for the first group of forced words that `fixed` lacks, if there is one.
  Vacancy vacancy_beside(std::span<const Set> fixed) const {
    for (const Set& group : forced_)
      if (std::none_of(fixed.begin(), fixed.end(),
                       [&](const Set& set) { return is_among(set, group[0]); }))
        return {pool_, neighbourhoods_, fixed, shape_, forced_, group};
    return {pool_, neighbourhoods_, fixed, shape_, forced_, {}};
  }

  bool is_better() {
    monitor_.throw_if_cancelled();
    const double found = judge_.merit(sets_);
    if (found <= merit_ + kLeastGain) return false;
    merit_ = found;
    return true;
  }

  void reconsider_last() {
    Vacancy vacancy = vacancy_beside(std::span(sets_).first(sets_.size() - 1));
    for (Set rival : {vacancy.polished(sets_.back()), vacancy.best_new_set(kSeedsTried, random_)}) {
      if (rival.empty()) continue;
      sets_.back().swap(rival);
      if (!is_better()) sets_.back().swap(rival);
    }
  }

  // Swaps words between sets, which is the only way forward when the pool has none to spare.
  void trade_with_last() {
    Set& last = sets_.back();
    const auto is_worth_judging = [&](const Set& other, double before) {
      return own_merit(pool_, last) + own_merit(pool_, other) > before &&
             pool_.shared_marks(last) + pool_.shared_marks(other) == 0;
    };
    for (Set& other : std::span(sets_).first(sets_.size() - 1)) {
      monitor_.throw_if_cancelled();
      double before = own_merit(pool_, last) + own_merit(pool_, other);
      for (int& given : last) {
        for (int& taken : other) {
          if (pool_[given].is_forced || pool_[taken].is_forced) continue;
          std::swap(given, taken);
          if (is_worth_judging(other, before) && is_better())
            before = own_merit(pool_, last) + own_merit(pool_, other);
          else
            std::swap(given, taken);
        }
      }
    }
  }

  const Pool& pool_;
  Neighbourhoods& neighbourhoods_;
  const SetShape& shape_;
  std::span<const Set> forced_;
  Random& random_;
  const Monitor& monitor_;
  Judge judge_;
  std::vector<Set> sets_;
  double merit_ = kNothing;
};

}  // namespace

double merit_of(const Pool& pool, std::span<const Set> sets) { return Judge(pool).merit(sets); }

std::vector<Set> choose_related_sets(const Pool& pool, const SetShape& shape, Random& random,
                                     const Monitor& monitor) {
  // A restart costs about the square of the design's size, so small designs get more of them.
  const int restarts = std::clamp(1200 / (shape.sets * shape.size), 2, 60);
  std::vector<Set> best;
  std::pair<size_t, double> best_rank{0, kNothing};
  const std::vector<Set> forced = forced_groups(pool, shape);
  Neighbourhoods neighbourhoods(pool, shape);
  for (int restart = 0; restart < restarts; ++restart) {
    monitor.progress("Choosing sets", static_cast<double>(restart) / restarts);
    // Every other restart builds on half of the best design so far.
    std::vector<Set> kept = best;
    random.shuffle(kept);
    kept.resize(restart % 2 == 0 ? 0 : kept.size() / 2);
    std::vector<Set> found =
        Search(pool, neighbourhoods, shape, forced, random, monitor).run(std::move(kept));
    if (found.empty()) break;
    if (const std::pair rank{found.size(), merit_of(pool, found)}; rank > best_rank) {
      best_rank = rank;
      best = std::move(found);
    }
  }
  for (Set& set : best) std::sort(set.begin(), set.end());
  std::sort(best.begin(), best.end(), [&](const Set& a, const Set& b) {
    return std::pair(-pool.closeness(a, a), a[0]) < std::pair(-pool.closeness(b, b), b[0]);
  });
  return best;
}

}  // namespace deltalab::design
