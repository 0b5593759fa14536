// Properties of the generated trial orders, over many designs and seeds.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "core/testing.h"
#include "families/naming/procedures/block_design.h"
#include "families/naming/procedures/lag_list.h"

namespace deltalab::naming {
namespace {

using testing::HasSubstr;

// Word 100 * s + m is member m of set s, and fillers start at 10000.
std::vector<WordSet> sets_of(const std::vector<int>& sizes) {
  std::vector<WordSet> sets;
  for (const int size : sizes) {
    WordSet set{fmt::format("set{}", sets.size() + 1), std::vector<int>(size)};
    std::iota(set.words.begin(), set.words.end(), 100 * sets.size());
    sets.push_back(set);
  }
  return sets;
}

LagDesign design_of(const std::vector<int>& sizes, int fillers,
                    const std::vector<int>& lags = {2, 4, 6, 8}) {
  LagDesign design{sets_of(sizes), std::vector<int>(fillers), lags, {"test.toml", 3}};
  std::iota(design.fillers.begin(), design.fillers.end(), 10000);
  return design;
}

void expect_valid(const LagDesign& design, const std::vector<int32_t>& list) {
  std::multiset<int> expected(design.fillers.begin(), design.fillers.end());
  for (const WordSet& set : design.sets) expected.insert(set.words.begin(), set.words.end());
  ASSERT_EQ(std::multiset<int>(list.begin(), list.end()), expected);
  for (size_t set = 0; set < design.sets.size(); ++set) {
    std::multiset<int> unused(design.lags.begin(), design.lags.end());
    int previous = -1;
    for (int trial = 0; trial < std::ssize(list); ++trial) {
      if (std::cmp_not_equal(list[trial] / 100, set)) continue;
      if (previous >= 0) {
        ASSERT_FALSE(unused.extract(trial - previous - 1).empty()) << "set " << set;
      }
      previous = trial;
    }
  }
}

TEST(LagList, KeepsHowardsLagsAndDiffersBetweenParticipants) {
  const LagDesign design = design_of(std::vector(24, 5), 45);
  require_feasible(design);
  std::set<std::vector<int32_t>> lists;
  std::set<int> first_lags;
  for (uint64_t participant = 1; participant <= 300; ++participant) {
    Random random({participant % 3, participant});
    const std::vector<int32_t> list = lag_list(design, random);
    expect_valid(design, list);
    lists.insert(list);
    const auto in_first_set = [](int word) { return word < 100; };
    const auto first = std::find_if(list.begin(), list.end(), in_first_set);
    first_lags.insert(std::find_if(first + 1, list.end(), in_first_set) - first - 1);
  }
  EXPECT_EQ(lists.size(), 300);
  EXPECT_EQ(first_lags, (std::set{2, 4, 6, 8}));
}

TEST(LagList, AnyDesignThatIsAcceptedGivesValidLists) {
  Random random({2});
  int accepted = 0;
  for (int attempt = 0; attempt < 60; ++attempt) {
    std::vector<int> lags(1 + random.below(4));
    for (int& lag : lags) lag = random.below(9);
    std::vector<int> sizes(1 + random.below(12));
    for (int& size : sizes) size = 1 + random.below(lags.size() + 1);
    const LagDesign design = design_of(sizes, random.below(20), lags);
    if (input_error_of([&] { require_feasible(design); }) != "no error") continue;
    ++accepted;
    for (int list = 0; list < 10; ++list) expect_valid(design, lag_list(design, random));
  }
  EXPECT_GT(accepted, 40);
}

TEST(LagList, PacksADesignWithFewFillers) {
  const LagDesign design = design_of(std::vector(24, 5), 8);
  require_feasible(design);
  Random random({3});
  expect_valid(design, lag_list(design, random));
}

TEST(LagList, RefusesImpossibleDesignsWithTheReason) {
  const auto reason = [](const LagDesign& design) {
    return input_error_of([&] { require_feasible(design); });
  };
  EXPECT_THAT(reason(design_of({5, 5}, 3)),
              HasSubstr("test.toml:3: with these lags the set 'set1' spans 25 trials, and the list "
                        "has only 13"));
  EXPECT_THAT(reason(design_of({5, 6}, 50)), HasSubstr("'set2' has 6 words, which need 5 lags"));
  // Three pairs that are two apart need three slots of one parity, and three of the other.
  EXPECT_THAT(reason(design_of({2, 2, 2}, 0, {1})), HasSubstr("no order was found"));
}

TEST(MixedSets, LatinUsesEveryWordOnceAndNeverTwoOfASet) {
  for (const std::vector<int>& sizes :
       {std::vector(4, 4), std::vector(12, 4), std::vector(3, 5), std::vector{2, 5, 3, 4, 4, 1}}) {
    std::multiset<int> used;
    for (const WordSet& mixed : latin_sets(sets_of(sizes))) {
      std::set<int> sources;
      for (const int word : mixed.words) sources.insert(word / 100);
      EXPECT_EQ(sources.size(), mixed.words.size());
      used.insert(mixed.words.begin(), mixed.words.end());
    }
    EXPECT_EQ(used.size(), std::accumulate(sizes.begin(), sizes.end(), 0));
    EXPECT_EQ(std::set(used.begin(), used.end()).size(), used.size());
  }
  EXPECT_EQ(latin_sets(sets_of({3, 3, 3}))[1].words, (std::vector{1, 101, 201}));
  EXPECT_EQ(latin_sets(sets_of(std::vector(12, 4)))[7].words.size(), 4);
}

TEST(BlockOrder, IsBalancedForPlaceAndPredecessor) {
  for (const auto& [related, mixed] : {std::pair{4, 4}, {3, 2}, {4, 2}}) {
    const size_t blocks = related + mixed;
    const size_t period = blocks * (1 + blocks % 2);
    std::multiset<std::pair<size_t, size_t>> places;
    std::multiset<std::pair<size_t, size_t>> neighbours;
    for (size_t participant = 1; participant <= period; ++participant) {
      const std::vector<size_t> order = counterbalanced_blocks(related, mixed, participant);
      for (size_t place = 0; place < blocks; ++place) places.emplace(place, order.at(place));
      for (size_t place = 1; place < blocks; ++place)
        neighbours.emplace(order[place - 1], order[place]);
    }
    for (size_t a = 0; a < blocks; ++a) {
      for (size_t b = 0; b < blocks; ++b) {
        EXPECT_EQ(places.count({a, b}), period / blocks);
        EXPECT_EQ(neighbours.count({a, b}), a == b ? 0 : period / blocks);
      }
    }
  }
}

TEST(Cycles, ShowEachWordOnceAndCanAvoidImmediateRepeats) {
  const std::vector set{4, 5, 6};
  for (const bool no_repeats : {false, true}) {
    Random random({4});
    std::vector<int32_t> words;
    append_cycles(set, 200, no_repeats, random, words);
    for (size_t first = 0; first < 600; first += 3)
      EXPECT_TRUE(std::is_permutation(set.begin(), set.end(), words.begin() + first));
    EXPECT_EQ(std::adjacent_find(words.begin(), words.end()) == words.end(), no_repeats);
  }
}

}  // namespace
}  // namespace deltalab::naming
