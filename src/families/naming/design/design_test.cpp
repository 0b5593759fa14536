#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "core/testing.h"
#include "families/naming/design/materials.h"
#include "families/naming/design/related_sets.h"
#include "lexicon/sources.h"

namespace deltalab::design {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;
using Entries = std::initializer_list<std::pair<const char*, Settings>>;

class Design : public testing::Test {
 protected:
  // Adds a word with a feature of its own, and the shared features given with their values.
  void word(const std::string& name, const std::map<std::string, double>& shared, double own = 1) {
    std::string& norms = inputs.files.try_emplace("norms", "word,feature,value\n").first->second;
    norms += fmt::format("{0},own {0},{1}\n", name, own);
    for (const auto& [feature, value] : shared)
      norms += fmt::format("{},{},{}\n", name, feature, value);
  }
  // Adds STEM1, STEM2, ...
  void cluster(const std::string& stem, int size, const std::map<std::string, double>& shared) {
    for (int number = 1; number <= size; ++number) word(stem + std::to_string(number), shared);
  }

  Materials choose(Entries entries, const std::optional<std::vector<int>>& lags = {}) {
    std::vector<Parameter> declared = design_parameters();
    declare(declared, vocabulary_parameters());
    Settings tree = Settings::section();
    tree.set("design", settings_of(entries));
    tree.set("vocabulary.norms", "norms");
    return choose_materials(Parameters(tree, declared), lags, 1, inputs, monitor);
  }
  std::string error_of(Entries entries) {
    return input_error_of([&] { choose(entries); });
  }

  InputsInMemory inputs;
  Monitor monitor;
};

std::vector<std::string> words_of(const std::vector<NamedMentions>& sets) {
  std::vector<std::string> joined;
  for (const NamedMentions& set : sets) {
    joined.emplace_back();
    for (const Mention& word : set.words)
      joined.back() += (joined.back().empty() ? "" : " ") + word.name;
  }
  return joined;
}

TEST_F(Design, PrefersSetsThatAreFarApartToSetsThatAreOnlyTight) {
  cluster("bird", 3, {{"bird", 1}, {"wings", 1}});
  cluster("fly", 3, {{"fly", 0.9}, {"wings", 1}});
  cluster("tool", 3, {{"tool", 1}});
  cluster("odd", 5, {});
  const Materials made = choose({{"sets", 2}, {"size", 3}});
  EXPECT_THAT(words_of(made.sets), ElementsAre("bird1 bird2 bird3", "tool1 tool2 tool3"));
  EXPECT_NEAR(made.set_table.require("d_w").values[0], std::sqrt(1.0 / 3), 1e-9);
  EXPECT_EQ(made.summary.require("d_w_mixed").values[0], 1);
}

TEST_F(Design, NeverTakesNearSynonymsOrTwoSensesOfOneName) {
  word("curtains", {{"home", 1}, {"hangs", 3}});
  word("drapes", {{"home", 1}, {"hangs", 3}});
  word("rug", {{"home", 1}});
  word("bat_(animal)", {{"night", 1}});
  word("bat_(baseball)", {{"night", 1}});
  word("owl", {{"night", 0.5}});
  const std::vector<std::string> sets = words_of(choose({{"sets", 2}, {"size", 2}}).sets);
  EXPECT_THAT(sets, UnorderedElementsAre(testing::EndsWith("s rug"), testing::EndsWith(") owl")));
  EXPECT_THAT(words_of(choose({{"sets", 2}, {"size", 2}, {"max_cosine", 1}}).sets),
              Contains("curtains drapes"));
  EXPECT_THAT(error_of({{"sets", 3}, {"size", 2}}), HasSubstr("only 2 of the 3 sets"));
}

TEST_F(Design, MixedSetsPartWordsThatAreRelatedAcrossSets) {
  // In a plain Latin arrangement, each mixed set would share its colour.
  for (const char* group : {"a", "b", "c", "d"})
    for (int colour = 1; colour <= 4; ++colour)
      word(fmt::format("{}{}", group, colour),
           {{group, 1.2}, {fmt::format("colour{}", colour), 0.4}});
  const Materials made = choose({{"sets", 4}, {"size", 4}});
  EXPECT_THAT(words_of(made.sets),
              UnorderedElementsAre("a1 a2 a3 a4", "b1 b2 b3 b4", "c1 c2 c3 c4", "d1 d2 d3 d4"));
  EXPECT_EQ(made.summary.require("d_w_mixed").values[0], 1);
  std::set<std::string> used;
  for (const NamedMentions& set : made.mixed_sets)
    for (const Mention& member : set.words) used.insert(member.name);
  EXPECT_EQ(used.size(), 16);
  EXPECT_EQ(made.mixed_sets.size(), 4);
}

TEST_F(Design, MatchesSetsOnAColumnOfThePool) {
  cluster("a", 5, {{"a", 1}});
  cluster("b", 4, {{"b", 1}});
  inputs.files["pool"] =
      "word,frequency\na1,1\na2,2\na3,4\na4,6\na5,\nb1,9\nb2,8\nb3,7\nb4,3\nunknown,5";
  const Materials made = choose(
      {{"sets", 2}, {"size", 2}, {"pool", "pool"}, {"match", Settings::list({"Frequency"})}});
  EXPECT_THAT(words_of(made.sets), UnorderedElementsAre("a3 a4", "b3 b4"));
  EXPECT_THAT(made.set_table.require("mean_Frequency").values,
              ElementsAre(5, 5, testing::_, testing::_));
  EXPECT_THAT(inputs.notes(), ElementsAre(HasSubstr("'unknown'"), HasSubstr("'a5'")));
  EXPECT_THAT(
      error_of({{"sets", 2}, {"size", 2}, {"pool", "pool"}, {"match", Settings::list({"age"})}}),
      HasSubstr("length, frequency"));
}

TEST_F(Design, MatchingDoesNotBuyAnUnrelatedWord) {
  cluster("a", 3, {{"a", 1}});
  cluster("b", 3, {{"b", 1}});
  inputs.files["pool"] = "word,frequency\na1,1\na2,1\na3,1\nb1,9\nb2,9\nb3,9";
  EXPECT_THAT(words_of(choose({{"sets", 2},
                               {"size", 3},
                               {"pool", "pool"},
                               {"match", Settings::list({"frequency"})}})
                           .sets),
              UnorderedElementsAre("a1 a2 a3", "b1 b2 b3"));
}

TEST_F(Design, StaysWithinCategoriesAndFlagsWeakWords) {
  cluster("a", 3, {{"a", 1}});
  cluster("b", 3, {{"b", 1}});
  cluster("c", 3, {{"c", 1.4}});
  word("odd", {});
  inputs.files["categories"] = "first,second,third\na1,b1,c1\na2,b2,c2\na3,odd,c3";
  const Materials made = choose({{"sets", 2},
                                 {"size", 3},
                                 {"categories", "categories"},
                                 {"within", Settings::list({"First", "second"})}});
  EXPECT_THAT(words_of(made.sets), ElementsAre("a1 a2 a3", "b1 b2 odd"));
  EXPECT_EQ(made.sets[1].name, "second");
  const Column& weak = made.word_table.require("weak");
  for (size_t row = 0; row < 6; ++row) EXPECT_EQ(weak.missing(row), row != 5);
  EXPECT_THAT(error_of({{"sets", 4}, {"size", 3}, {"categories", "categories"}}),
              HasSubstr("only 3 have so many"));
}

TEST_F(Design, FillersAreUnrelatedAndEnoughForTheLags) {
  cluster("a", 6, {{"a", 1}});
  cluster("b", 6, {{"b", 1}});
  cluster("odd", 20, {});
  const Materials made = choose({{"sets", 2}, {"size", 3}}, std::vector{4, 6});
  EXPECT_GE(made.fillers.size(), 8);  // one set spans 13 trials, and the other starts a trial later
  EXPECT_THAT(made.fillers, Each(testing::Field(&Mention::name, testing::StartsWith("odd"))));
  EXPECT_TRUE(made.mixed_sets.empty());
  EXPECT_THAT(error_of({{"sets", 20}, {"size", 2}}), HasSubstr("only 32 can be used"));
  monitor.cancelled = [] { return true; };
  EXPECT_THROW(choose({{"sets", 2}, {"size", 3}}), Interrupted);
}

TEST(RelatedSets, ReachTheOptimumThatExhaustiveSearchFinds) {
  constexpr int kWords = 11;
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    Random random({.seed = seed});
    Vocabulary vocabulary{.features = std::vector<std::string>(12)};
    std::vector<Candidate> candidates;
    for (int index = 0; index < kWords; ++index) {
      Word& word = vocabulary.words.emplace_back(Word{std::to_string(index)});
      for (int feature = 0; feature < 12; ++feature)
        word.features.push_back({feature, std::pow(random.uniform(), 4)});
      candidates.push_back({index});
    }
    const Pool pool(vocabulary, candidates, 1, {});
    std::vector<int> owner = {0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2};
    double best = -1;
    do {
      std::vector<Set> sets(3);
      for (int word = 0; word < kWords; ++word) sets[owner[word]].push_back(word);
      best = std::max(best, merit_of(pool, std::span(sets).first(2)));
    } while (std::next_permutation(owner.begin(), owner.end()));
    EXPECT_NEAR(merit_of(pool, choose_related_sets(pool, {2, 3}, random, {})), best, 1e-9) << seed;
  }
}

}  // namespace
}  // namespace deltalab::design
