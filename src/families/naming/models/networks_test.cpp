// The fast networks against their plain twins, and the twins against arithmetic done by hand.
#include <bit>
#include <cmath>

#include "core/testing.h"
#include "families/naming/models/delta_rule.h"

namespace deltalab::naming {
namespace {

const NetworkDynamics kSeip{
    .learning_rate = 0.75, .noise = 0.03, .threshold = 1, .boost_rate = 1.06};

Patterns unit_patterns(std::vector<std::vector<FeatureValue>> words, size_t features) {
  for (auto& word : words) word = unit_features({.features = word});
  return {words, features};
}

// Each word has three features of its own, two equal ones of its group, and some at random.
Patterns sparse_patterns(int words) {
  Random random({5});
  std::vector<std::vector<FeatureValue>> all(words);
  for (int word = 0; word < words; ++word) {
    for (int own = 0; own < 3; ++own) all[word].push_back({3 * word + own, own < 2 ? 1.0 : 2.0});
    for (int twin = 0; twin < 2; ++twin) all[word].push_back({3 * words + word / 4 * 2 + twin, 2});
    for (int common = 0; common < 6; ++common)
      if (random.below(3) == 0) all[word].push_back({4 * words + common, 0.2 + random.uniform()});
  }
  return unit_patterns(all, 4 * words + 6);
}

Patterns signed_embedding(int words, int dimensions) {
  Random random({6});
  std::vector<std::vector<FeatureValue>> all(words);
  for (auto& word : all)
    for (int feature = 0; feature < dimensions; ++feature)
      word.push_back({feature, random.uniform() - 0.4});
  return unit_patterns(all, dimensions);
}

std::vector<int32_t> random_words(size_t words, size_t trials) {
  Random random({9});
  std::vector<int32_t> sequence(trials);
  for (int32_t& word : sequence) word = random.below(words);
  return sequence;
}

std::vector<Outcome> name_all(Speaker& network, const std::vector<int32_t>& words,
                              const NetworkDynamics& dynamics) {
  const FlushToZero flush;
  NoiseStream noise({1, 1});
  std::vector<Outcome> outcomes(words.size());
  network.name(words, dynamics, noise, outcomes);
  return outcomes;
}

// Comparable although an omission's boosts are NaN.
std::vector<std::array<uint32_t, 3>> bits_of(const std::vector<Outcome>& outcomes) {
  std::vector<std::array<uint32_t, 3>> bits;
  bits.reserve(outcomes.size());
  for (const Outcome& outcome : outcomes)
    bits.push_back(std::bit_cast<std::array<uint32_t, 3>>(outcome));
  return bits;
}

void expect_same_outcomes(const std::vector<Outcome>& fast, const std::vector<Outcome>& plain,
                          double boost_rate) {
  size_t other_responses = 0;
  for (size_t trial = 0; trial < plain.size(); ++trial) {
    ASSERT_NEAR(fast[trial].activation, plain[trial].activation, 2e-5) << "trial " << trial;
    other_responses += fast[trial].response != plain[trial].response;
    if (fast[trial].response == kOmission || plain[trial].response == kOmission) continue;
    // Compared as leads over the rivals, since the logarithm magnifies a tiny lead's rounding.
    ASSERT_NEAR(std::pow(boost_rate, -fast[trial].time), std::pow(boost_rate, -plain[trial].time),
                2e-5);
  }
  EXPECT_LE(other_responses, 1) << "only a near-tie may fall the other way";
}

using Factory = std::unique_ptr<const Model> (*)(const Patterns&, ModelOptions);

// A short training, then a test under `at_test`.
void expect_twins_agree(Factory fast, Factory plain, const Patterns& patterns,
                        const NetworkDynamics& at_test, bool inspectable) {
  const std::vector<int32_t> words = random_words(patterns.words.size(), 120);
  const ModelOptions options{.residual = at_test.residual > 0, .inspectable = inspectable};
  const auto twin_model = plain(patterns, options);
  const auto twin = twin_model->untrained();
  const std::vector<Outcome> training = name_all(*twin, words, kSeip);
  const std::vector<Outcome> test = name_all(*twin, words, at_test);
  twin->pause(3, at_test);
  const std::vector<double> weights = twin->memory().weights;
  on_every_target([&] {
    const auto model = fast(patterns, options);
    const auto network = model->untrained();
    expect_same_outcomes(name_all(*network, words, kSeip), training, kSeip.boost_rate);
    expect_same_outcomes(name_all(*network, words, at_test), test, at_test.boost_rate);
    if (!inspectable) return;
    network->pause(3, at_test);
    const std::vector<double> own = network->memory().weights;
    ASSERT_EQ(own.size(), weights.size());
    for (size_t i = 0; i < own.size(); ++i) ASSERT_NEAR(own[i], weights[i], 1e-4);
  });
}

std::vector<NetworkDynamics> every_option() {
  std::vector<NetworkDynamics> options(13, kSeip);
  options[1].rule = Rule::kCrossEntropy;
  options[1].learning_rate = 0.1;
  options[2].learning = Learning::kOff;
  options[3].learning = Learning::kStrengthen;
  options[4].learning = Learning::kWeaken;
  options[5].rivals = 0;
  options[6].rivals = 1;
  options[7].rivals = 3;
  options[8].residual = 0.5;
  options[9] = {
      .learning_rate = 0.5, .noise = 1, .threshold = 2, .boost_rate = 1.01, .deadline = 170};
  for (const auto& [option, constant, lasting] :
       {std::tuple{10, 20.0, 0.0}, {11, 0.7, 0.3}, {12, 0.001, 0.0}}) {
    options[option].forgetting = constant;
    options[option].lasting = lasting;
  }
  options[11].residual = 0.5;
  return options;
}

TEST(Feedforward, AgreesWithItsTwinUnderEveryOption) {
  for (const NetworkDynamics& dynamics : every_option())
    for (const int words : {5, 16, 37, 70})
      expect_twins_agree(feedforward_model, plain_feedforward_model, sparse_patterns(words),
                         dynamics, words != 16);
}

TEST(Feedforward, RestoresWhatWasFadingWhenItWasSaved) {
  const NetworkDynamics forgetful = every_option()[11];
  for (const auto& [words, trials_before] : {std::pair{5, 0}, {5, 30}, {70, 0}, {70, 30}}) {
    const auto model =
        feedforward_model(sparse_patterns(words), {.residual = true, .inspectable = true});
    const auto network = model->untrained();
    name_all(*network, random_words(words, trials_before), forgetful);
    network->clear_residual();
    const auto untouched = network->copy();
    const std::vector<int32_t> block = random_words(4, 60);
    ASSERT_TRUE(network->save(block));
    name_all(*network, block, forgetful);
    network->restore();
    network->clear_residual();
    const std::vector<int32_t> all = random_words(words, 50);
    EXPECT_EQ(bits_of(name_all(*network, all, forgetful)),
              bits_of(name_all(*untouched, all, forgetful)));
  }
}

TEST(Feedforward, AgreesWithItsTwinOnSignedEmbeddings) {
  for (const bool inspectable : {false, true})
    expect_twins_agree(feedforward_model, plain_feedforward_model, signed_embedding(20, 100), kSeip,
                       inspectable);
}

TEST(Spreading, AgreesWithItsTwinUnderEveryOption) {
  for (const NetworkDynamics& dynamics : every_option())
    for (const int words : {5, 16, 37})
      expect_twins_agree(spreading_model, plain_spreading_model, sparse_patterns(words), dynamics,
                         true);
}

TEST(Networks, GiveTheSameBitsAtEveryVectorWidth) {
  for (const Factory make : {feedforward_model, spreading_model})
    for (const NetworkDynamics& dynamics : every_option())
      for (const int words : {16, 37, 130})
        expect_one_result_for_each_class([&] {
          const auto model = make(sparse_patterns(words), {.residual = dynamics.residual > 0});
          return bits_of(name_all(*model->untrained(), random_words(words, 60), dynamics));
        });
}

TEST(Networks, FollowTheEquationsOnTwoWords) {
  const Patterns patterns{{{{0, 1}}, {{1, 1}}}, 2};
  NetworkDynamics quiet = kSeip;
  quiet.noise = 0;
  for (const Factory make : {feedforward_model, plain_feedforward_model}) {
    const auto model = make(patterns, {});
    const std::vector<Outcome> outcomes = name_all(*model->untrained(), {0, 0}, quiet);
    EXPECT_EQ(outcomes[0].response, kOmission) << "both words are at 0.5";
    EXPECT_TRUE(std::isnan(outcomes[0].time));
    // The weights are now +-0.75 * 0.25 * 0.5.
    const double a = 1 / (1 + std::exp(-0.09375));
    EXPECT_EQ(outcomes[1].response, 0);
    EXPECT_NEAR(outcomes[1].time, std::log(1 / (a - (1 - a))) / std::log(1.06), 1e-3);
  }
  for (const Factory make : {spreading_model, plain_spreading_model}) {
    const auto model = make(patterns, {.inspectable = true});
    const auto network = model->untrained();
    name_all(*network, {0}, quiet);
    // Zero weights send 0.5 back to the other feature.
    EXPECT_EQ(network->memory().weights,
              (std::vector<double>{0.09375, 0.046875, -0.09375, -0.046875}));
  }
}

TEST(Networks, RestoreUndoesABlock) {
  for (const Factory make : {feedforward_model, spreading_model}) {
    for (const int words : {16, 200}) {
      const auto model = make(sparse_patterns(words), {.residual = true, .inspectable = true});
      const auto network = model->untrained();
      name_all(*network, random_words(words, 30), kSeip);
      const std::vector<double> before = network->memory().weights;
      const std::vector<int32_t> block{3, 9, 3, 14};
      ASSERT_TRUE(network->save(block));
      for (int round = 0; round < 2; ++round) {
        network->clear_residual();
        name_all(*network, block, every_option()[8]);
        EXPECT_NE(network->memory().weights, before);
        network->restore();
        EXPECT_EQ(network->memory().weights, before);
      }
    }
  }
}

// Twice over, since the second round meets what the first left in the branches.
void expect_blocks_at_once_like_one_by_one(Speaker& network, int words,
                                           const NetworkDynamics& dynamics) {
  constexpr size_t kLength = 7;
  const FlushToZero flush;
  const size_t round = kLength * network.blocks_at_once(dynamics);
  ASSERT_GT(round, 0);
  const std::vector<int32_t> sequence = random_words(words, 2 * round);
  std::vector<Outcome> at_once(sequence.size());
  NoiseStream noise({2});
  for (const size_t first : {size_t{0}, round})
    network.name_apart(std::span(sequence).subspan(first, round), dynamics, noise,
                       std::span(at_once).subspan(first));

  std::vector<Outcome> one_by_one(sequence.size());
  noise.restart({2});
  for (size_t first = 0; first < sequence.size(); first += kLength)
    network.copy()->name(std::span(sequence).subspan(first, kLength), dynamics, noise,
                         std::span(one_by_one).subspan(first));
  EXPECT_EQ(bits_of(at_once), bits_of(one_by_one));
}

TEST(Feedforward, NamesBlocksAtOnceAsOneByOne) {
  for (const NetworkDynamics& dynamics : every_option()) {
    if (dynamics.residual > 0 || dynamics.lasting < 1) continue;
    for (const int words : {5, 16, 20, 48})
      for (const bool inspectable : {false, true})
        on_every_target([&] {
          const auto model =
              feedforward_model(sparse_patterns(words), {.inspectable = inspectable});
          const auto network = model->untrained();
          name_all(*network, random_words(words, 60), kSeip);
          expect_blocks_at_once_like_one_by_one(*network, words, dynamics);
        });
  }
}

}  // namespace
}  // namespace deltalab::naming
