#include "families/naming/design/neighbourhoods.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/lists.h"

namespace deltalab::design {

Neighbourhoods::Neighbourhoods(const Pool& pool, const SetShape& shape)
    : pool_(pool), shape_(shape), seeds_(pool.size()) {
  for (int word = 0; word < pool.size(); ++word) categories_[pool[word].category].push_back(word);
}

Footprint Neighbourhoods::footprint_of(const Set& set) const {
  Footprint footprint{std::vector<float>(pool_.size())};
  for (const int member : set) {
    for (int word = 0; word < pool_.size(); ++word) {
      footprint.closeness[word] += pool_.cosine(member, word) / shape_.size;
      if (pool_.clash(member, word) ||
          (shape_.one_a_category && pool_[word].category == pool_[member].category))
        footprint.barred.push_back(word);
    }
  }
  return footprint;
}

std::vector<const Footprint*> Neighbourhoods::footprints(std::span<const Set> sets) {
  if (std::ssize(footprints_) > 8 * shape_.sets)
    std::erase_if(footprints_, [&](const auto& known) { return !is_among(sets, known.first); });
  return mapped(sets, [&](const Set& set) -> const Footprint* {
    const auto [known, is_new] = footprints_.try_emplace(set);
    if (is_new) known->second = footprint_of(set);
    return &known->second;
  });
}

std::vector<int> Neighbourhoods::ranked(const Set& set, const WordFlags& free, size_t count) const {
  std::vector<std::pair<double, int>> best;  // minus the sum of cosines, so that least is first
  best.reserve(2 * count);
  double limit = std::numeric_limits<double>::infinity();
  const auto keep_best = [&] {
    if (best.size() <= count) return;
    std::nth_element(best.begin(), best.begin() + count - 1, best.end());
    best.resize(count);
    limit = best.back().first;
  };
  const auto rows = mapped(set, [&](int member) { return pool_.cosines(member); });
  for (const int word : categories_.at(pool_[set[0]].category)) {
    double sum = 0;
    for (const std::span<const float> row : rows) sum += row[word];
    if (-sum >= limit || free[word] == 0) continue;
    best.emplace_back(-sum, word);
    if (best.size() == 2 * count) keep_best();
  }
  keep_best();
  std::sort(best.begin(), best.end());
  return mapped(best, &std::pair<double, int>::second);
}

std::vector<int> Neighbourhoods::nearest(const Set& set, const WordFlags& free) {
  const size_t count = 3 * shape_.size + 30;
  if (set.size() > 1) return ranked(set, free, count);
  const size_t remembered = 4 * count;
  std::vector<int>& known = seeds_[set[0]].ranked;
  if (known.empty()) known = ranked(set, WordFlags(free.size(), 1), remembered);
  std::vector<int> words(count);
  size_t found = 0;
  for (size_t rank = 0; rank < known.size() && found < count; ++rank) {
    words[found] = known[rank];
    found += free[known[rank]];
  }
  if (found < count && known.size() == remembered) return ranked(set, free, count);
  words.resize(found);
  return words;
}

Set Neighbourhoods::grown_from(Set set, std::span<const int> options) const {
  constexpr double kBarred = -std::numeric_limits<double>::infinity();
  std::vector<double> sums(options.size());  // of each option's cosines to the set
  for (size_t counted = 0; std::ssize(set) < shape_.size; ++counted) {
    const int member = set[counted];
    std::pair best{kBarred, 0};
    for (size_t option = 0; option < options.size(); ++option) {
      const int word = options[option];
      sums[option] += pool_.cannot_meet(member, word) ? kBarred : pool_.cosine(member, word);
      if (sums[option] >= best.first) best = std::max(best, {sums[option], word});
    }
    if (best.first == kBarred) return {};
    if (counted + 1 == set.size()) set.push_back(best.second);
  }
  return set;
}

Set Neighbourhoods::grown(const Set& set, const WordFlags& free) {
  std::vector<int> options = nearest(set, free);
  if (set.size() > 1) return grown_from(set, options);
  Seed& seed = seeds_[set[0]];
  if (seed.options.empty() || seed.options != options) {
    seed.grown = grown_from(set, options);
    seed.options = std::move(options);
  }
  return seed.grown;
}

}  // namespace deltalab::design
