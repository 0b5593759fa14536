#include "families/naming/procedures/block_design.h"

#include <algorithm>
#include <numeric>

namespace deltalab::naming {
namespace {

size_t largest_size(std::span<const WordSet> sets) {
  size_t largest = 1;
  for (const WordSet& set : sets) largest = std::max(largest, set.words.size());
  return largest;
}

}  // namespace

std::vector<WordSet> latin_sets(std::span<const WordSet> sets) {
  const size_t largest = largest_size(sets);
  size_t total = 0;
  for (const WordSet& set : sets) total += set.words.size();
  std::vector<WordSet> mixed(std::max(largest, (total + largest - 1) / largest));
  for (size_t k = 0; k < mixed.size(); ++k) mixed[k].name = fmt::format("mixed{}", k + 1);
  // Dealt like cards: no set has more words than there are hands.
  size_t dealt = 0;
  for (const WordSet& set : sets)
    for (const int word : set.words) mixed[dealt++ % mixed.size()].words.push_back(word);
  return mixed;
}

size_t mixed_set_size(std::span<const WordSet> sets) {
  return std::min(largest_size(sets), sets.size());
}

std::vector<int> random_mixed_set(std::span<const WordSet> sets, Random& random) {
  std::vector<int> chosen(sets.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  random.shuffle(chosen);
  chosen.resize(mixed_set_size(sets));
  for (int& entry : chosen) entry = sets[entry].words[random.below(sets[entry].words.size())];
  return chosen;
}

std::vector<size_t> counterbalanced_blocks(size_t related, size_t mixed, int64_t participant) {
  std::vector<size_t> alternating;
  for (size_t k = 0; k < std::max(related, mixed); ++k) {
    if (k < related) alternating.push_back(k);
    if (k < mixed) alternating.push_back(related + k);
  }
  const size_t count = alternating.size();
  const size_t row = participant - 1;
  std::vector<size_t> order(count);
  // The square's first row is 0, 1, n - 1, 2, n - 2, ...
  for (size_t place = 0; place < count; ++place)
    order[place] =
        alternating[(row + (place % 2 == 1 ? (place + 1) / 2 : count - place / 2)) % count];
  if (count % 2 == 1 && row / count % 2 == 1) std::reverse(order.begin(), order.end());
  return order;
}

void append_cycles(std::span<const int> set, int64_t cycles, bool no_repeats, Random& random,
                   std::vector<int32_t>& words) {
  Random local = random;  // stays in registers, since the words cannot alias it
  size_t first = words.size();
  words.resize(first + cycles * set.size());
  for (int64_t cycle = 0; cycle < cycles; ++cycle, first += set.size()) {
    const std::span<int32_t> order(words.data() + first, set.size());
    for (size_t i = 0; i < set.size(); ++i) order[i] = set[i];
    do {
      local.shuffle(order);
    } while (no_repeats && cycle > 0 && order[0] == words[first - 1]);
  }
  random = local;
}

}  // namespace deltalab::naming
