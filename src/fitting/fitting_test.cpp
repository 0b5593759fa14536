#include <gmock/gmock.h>

#include <cmath>

#include "core/random.h"
#include "fitting/model_fit.h"

namespace deltalab::fitting {
namespace {

using Values = std::vector<double>;

// Six people, each with 30 trials of 5 items, and two unrelated predictors. Only `cause` counts.
struct People {
  People() {
    Random random({});
    scored = {.covariates = {{}}, .people = 6, .sessions = 6, .items = 5};
    for (int trial = 0; trial < 180; ++trial) {
      const int person = trial / 30;
      const auto item = static_cast<int>(random.below(5));
      scored.trial.push_back(trial);
      scored.person.push_back(person);
      scored.session.push_back(person);
      scored.item.push_back(item);
      scored.covariates[0].push_back(trial % 30 - 14.5);
      nuisance.push_back(100 * person + 17 * item * item + 2 * (trial % 30));
      cause.push_back(random.below(10));
      bystander.push_back(random.below(10));
      scored.observed.push_back(nuisance.back() + 3 * cause.back() + random.below(3));
    }
  }

  ScoredTrials scored;
  Values nuisance, cause, bystander;
};

Predictor predictor(const char* name, const Values& values) {
  return {name, {std::make_shared<const Values>(values)}};
}

TEST(Regression, FindsTheSlopeBeneathPeopleItemsAndTrend) {
  People people;
  const Estimate slope = Regression(people.scored, Covariates::kAll).link(people.cause).slope;
  EXPECT_LT(slope.lower, 3);
  EXPECT_GT(slope.upper, 3);
  EXPECT_LT(slope.upper - slope.lower, 0.3);

  for (size_t i = 0; i < people.cause.size(); ++i)
    people.scored.observed[i] = people.nuisance[i] + 3 * people.cause[i];
  const Regression exact(people.scored, Covariates::kAll);
  EXPECT_NEAR(exact.link(people.cause).slope.value, 3, 1e-8);
  EXPECT_TRUE(std::isnan(exact.link(people.nuisance).slope.value));
}

TEST(Comparison, SetsEachPredictorAgainstAllBeforeIt) {
  const People people;
  Values backwards = people.cause;
  for (double& value : backwards) value = -value;
  const Comparison comparison =
      compare(people.scored,
              {predictor("bystander", people.bystander), predictor("cause", people.cause),
               predictor("twin", people.cause), predictor("backwards", backwards)},
              {})
          .result();
  EXPECT_EQ(comparison.table().rows(), 10);
  EXPECT_NE(comparison.outcome(1, 0), "wins");
  EXPECT_EQ(comparison.outcome(2, 1), "wins");
  EXPECT_EQ(comparison.outcome(3, 2), "ties");
  EXPECT_EQ(comparison.outcome(4, 2), "loses");
  EXPECT_EQ(comparison.gain(4).value, 0);
  // Of a variance of 9 * 8.25 + 2/3, the cause leaves 2/3.
  EXPECT_NEAR(comparison.gain(2).value, 99.1, 0.5);
}

TEST(Comparison, APersonHasNoSayInTheirOwnPrediction) {
  const People people;
  Values own(people.cause.size());
  std::copy_n(people.cause.begin(), 30, own.begin());
  const Comparison comparison =
      compare(people.scored, {predictor("first person's", own)}, {}).result();
  EXPECT_EQ(comparison.errors[1][0], comparison.errors[0][0]);
}

// Two keys from 0 to 1, in a valley that runs diagonally. With the second refitted, the deviance
// is ((first - 0.4) / 0.05)^2, which passes 4 at 0.3 and 0.5.
Task<GoodnessOfFit> valley(Values places, GoodnessOfFit fit) {
  fit.deviance =
      std::pow((places[0] - 0.4) / 0.05, 2) + std::pow((places[1] - places[0]) / 0.05, 2);
  co_return fit;
}

KeyEstimate first_key_in_valley(const GoodnessOfFit& doubts) {
  const std::vector<FreeKey> keys{{"first", 0, 1}, {"second", 0, 1}};
  const FitAtPlaces misfit = [&](const Values& places) { return valley(places, doubts); };
  return search_keys(keys, misfit, 4).result().estimates[0];
}

TEST(Profile, BoundsAKeyWithTheOthersRefitted) {
  const KeyEstimate key = first_key_in_valley({});
  EXPECT_NEAR(key.value, 0.4, 0.003);
  EXPECT_NEAR(key.lower, 0.3, 0.005);
  EXPECT_NEAR(key.upper, 0.5, 0.005);
  EXPECT_TRUE(key.identified);
}

TEST(Profile, DispersionAndSimulationErrorWidenTheInterval) {
  EXPECT_NEAR(first_key_in_valley({.dispersion = 4}).upper, 0.6, 0.005);
  EXPECT_NEAR(first_key_in_valley({.bias = 5}).upper, 0.55, 0.005);
  EXPECT_NEAR(first_key_in_valley({.sd = 6 / std::sqrt(2.0)}).upper, 0.6, 0.005);
  const KeyEstimate swamped = first_key_in_valley({.sd = 100});
  EXPECT_FALSE(swamped.identified);
  EXPECT_EQ(swamped.upper, 1);
}

TEST(FreeKey, IsSearchedByRatiosUnlessItStartsAtZero) {
  EXPECT_EQ((FreeKey{"rate", 0.1, 10}).value_at(0.5), 1);
  EXPECT_EQ((FreeKey{"share", 0, 0.8}).value_at(0.5), 0.4);
}

}  // namespace
}  // namespace deltalab::fitting
