#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/noise.h"
#include "core/testing.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numerics_test.cpp"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace deltalab::HWY_NAMESPACE {
namespace {

float logistic_of(float x) { return hn::GetLane(logistic(splat(x))); }
float logarithm_of(float x) { return hn::GetLane(logarithm(splat(x))); }

float sum_of_group(const float* aligned) {
  Group group;
  for (size_t part = 0; part < kParts; ++part) group[part] = load(aligned + part * kWidth);
  return sum_of(group);
}

}  // namespace
}  // namespace deltalab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace deltalab {

HWY_EXPORT(logistic_of);
HWY_EXPORT(logarithm_of);
HWY_EXPORT(sum_of_group);

namespace {

std::vector<float> draws(const StreamAddress& address, size_t count, size_t at_a_time) {
  NoiseStream stream(address);
  std::vector<float> all;
  while (all.size() < count) {
    const float* taken = stream.take(at_a_time);
    all.insert(all.end(), taken, taken + at_a_time);
  }
  all.resize(count);
  return all;
}

double upper_tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

TEST(Logistic, IsAccurateAndSaturatesWithoutOverflow) {
  on_every_target([] {
    for (int step = -8000; step <= 8000; step += 3) {
      const float x = step / 100.0F;
      const double exact = 1 / (1 + std::exp(-double{x}));
      ASSERT_NEAR(HWY_DYNAMIC_DISPATCH(logistic_of)(x) / exact, 1, 3e-7 * (1 + std::abs(x))) << x;
    }
    for (const float x : {90.0F, 200.0F, 1e4F, 1e30F}) {
      EXPECT_EQ(HWY_DYNAMIC_DISPATCH(logistic_of)(x), 1);
      EXPECT_NEAR(HWY_DYNAMIC_DISPATCH(logistic_of)(-x), 0, 1e-34);
    }
  });
}

TEST(Logarithm, IsAccurateOverTheWholeRange) {
  on_every_target([] {
    for (int step = -8000; step <= 8000; step += 3) {
      const auto x = static_cast<float>(std::exp(step / 100.0));
      const double exact = std::log(double{x});
      ASSERT_NEAR(HWY_DYNAMIC_DISPATCH(logarithm_of)(x), exact, 4e-7 * std::abs(exact)) << x;
    }
  });
}

TEST(GroupSum, HasTheSameBitsAtEveryWidth) {
  Random random({1});
  for (int repeat = 0; repeat < 50; ++repeat) {
    AlignedFloats values(kLanes);
    for (float& value : values) value = std::exp(10 * random.uniform());
    AlignedFloats halves = values;
    for (size_t half = kLanes / 2; half > 0; half /= 2)
      for (size_t lane = 0; lane < half; ++lane) halves[lane] += halves[lane + half];
    on_every_target(
        [&] { EXPECT_EQ(HWY_DYNAMIC_DISPATCH(sum_of_group)(values.data()), halves[0]); });
  }
}

TEST(Noise, IsNormalIntoTheTails) {
  constexpr size_t kDraws = 1U << 24U;
  constexpr size_t kBins = 22;  // half an SD wide, the outer ones open from 5 SD
  NoiseStream stream({7, 1, Purpose::kTestNoise});
  std::array<double, kBins> counts{};
  for (size_t done = 0; done < kDraws; done += 4096) {
    const float* taken = stream.take(4096);
    for (size_t i = 0; i < 4096; ++i) {
      const auto bin = static_cast<int>(2 * taken[i] + 111) - 100;
      ++counts[bin < 0 ? 0 : (bin > 21 ? 21 : bin)];  // NOLINT(readability-*): unoptimised clamp is
                                                      // slow
    }
  }
  for (size_t bin = 0; bin < kBins; ++bin) {
    const double from = (bin - 11.0) / 2;
    const double expected = kDraws * ((bin == 0 ? 1 : upper_tail(from)) -
                                      (bin == kBins - 1 ? 0 : upper_tail(from + 0.5)));
    EXPECT_NEAR(counts[bin], expected, 4 * std::sqrt(expected)) << "from " << from << " SD";
  }
}

TEST(Noise, IsUncorrelatedAcrossLanesTimeAndParticipants) {
  constexpr size_t kDraws = 200000;
  const std::vector<float> own = draws({1, 1}, kDraws + 64, 64);
  const std::vector<float> neighbour = draws({1, 2}, kDraws, 64);
  const auto expect_independent = [&](const float* other) {
    Moments products;
    Moments squares;
    for (size_t i = 0; i < kDraws; ++i) {
      products.add(own[i] * other[i]);
      squares.add((own[i] * own[i] - 1) * (other[i] * other[i] - 1) / 2);
    }
    EXPECT_NEAR(products.mean(), 0, 4 / std::sqrt(kDraws));
    EXPECT_NEAR(squares.mean(), 0, 4 / std::sqrt(kDraws));
  };
  for (const size_t lag : {1, 8, 16, 32, 48}) expect_independent(own.data() + lag);
  expect_independent(neighbour.data());
}

TEST(Noise, IsOneSequenceForAnyTakesAndAnyTarget) {
  const std::vector<float> expected = draws({3, 5}, 5000, 16);
  EXPECT_EQ(draws({3, 5}, 5000, 48), expected);
  EXPECT_EQ(draws({3, 5}, 5000, 560), expected);
  EXPECT_NE(draws({3, 5, Purpose::kTrainingNoise}, 5000, 16), expected);
  const std::string best_class = arithmetic_class();
  on_every_target([&] {
    const std::vector<float> here = draws({3, 5}, 5000, 32);
    const double tolerance = arithmetic_class() == best_class ? 0 : 1e-5;
    for (size_t i = 0; i < here.size(); ++i) ASSERT_NEAR(here[i], expected[i], tolerance);
  });
}

TEST(Noise, IsMirroredFromWhereItWasRecorded) {
  const std::vector<float> expected = draws({3, 5}, 8000, 16);
  NoiseStream stream({3, 5});
  NoiseStream mirror({9});
  stream.take(48);
  stream.start_recording();
  for (int take = 0; take < 10; ++take) stream.take(160);
  mirror.mirror(stream);
  // Far beyond what was recorded.
  for (size_t at = 48; at + 80 <= expected.size(); at += 80) {
    const float* taken = mirror.take(80);
    for (size_t i = 0; i < 80; ++i) ASSERT_EQ(taken[i], -expected[at + i]);
  }
  EXPECT_EQ(*stream.take(16), expected[48 + 1600]);
}

TEST(Random, SeedsWithPhiloxsPublishedVector) {
  const std::array<uint32_t, 4> known{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8};
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the vector has a zero counter
  EXPECT_EQ(seed_bits({0, 0, static_cast<Purpose>(0)}, 0), known);
}

TEST(Random, ShufflesEveryOrderEquallyOften) {
  Random random({1});
  std::map<std::string, int> counts;
  for (int repeat = 0; repeat < 24000; ++repeat) {
    std::string order = "abcd";
    random.shuffle(order);
    ++counts[order];
  }
  EXPECT_EQ(counts.size(), 24);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 125) << order;
}

Moments moments_of(std::initializer_list<double> values) {
  Moments moments;
  for (const double value : values) moments.add(value);
  return moments;
}

TEST(Statistics, GivesTextbookIntervals) {
  Moments merged = moments_of({2, 4, kMissing, 4});
  merged.merge(moments_of({4, 5, 5, 7, 9}));
  const Estimate mean = mean_estimate(merged);
  EXPECT_DOUBLE_EQ(mean.value, 5);
  EXPECT_DOUBLE_EQ(mean.sd, std::sqrt(32.0 / 7));
  EXPECT_NEAR(mean.upper, 5 + 2.364624 * std::sqrt(32.0 / 7 / 8), 1e-6);
  EXPECT_TRUE(std::isnan(mean_estimate(moments_of({3})).lower));

  const Estimate share = share_estimate(moments_of({1, 1, 1, 1, 1, 1, 1, 1, 0, 0}));
  EXPECT_NEAR(share.lower, 0.4902, 1e-4);
  EXPECT_NEAR(share.upper, 0.9433, 1e-4);
}

TEST(Statistics, RatioIntervalCoversTheTruthNineteenTimesInTwenty) {
  NoiseStream noise({11});
  int covered = 0;
  for (int repeat = 0; repeat < 2000; ++repeat) {
    const float* z = noise.take(64);
    Moments top;
    Moments bottom;
    Moments difference;
    for (size_t i = 0; i < 32; ++i) {
      top.add(20 + 3 * z[i] + z[32 + i]);
      bottom.add(10 + z[i]);
      difference.add(10 + 2 * z[i] + z[32 + i]);
    }
    const Estimate ratio = ratio_estimate(top, bottom, difference);
    covered += ratio.lower < 2 && 2 < ratio.upper;
  }
  EXPECT_NEAR(covered, 1900, 35);
}

TEST(Table, WritesAnyRowAndAppendsUnlikeTables) {
  Table table;
  table.add_row().text("word", "cat");
  table.add_row().text("word", "dog");
  RowWriter(table, 0).integer("legs", 4);
  table.append(table_of("more", "legs,word\nmany,ant"));
  const auto cells = [&](const char* name) {
    const Column& column = table.require(name);
    return column.text(0) + "," + column.text(1) + "," + column.text(2);
  };
  EXPECT_EQ(cells("word"), "cat,dog,ant");
  EXPECT_EQ(cells("legs"), "4,,many");
}

TEST(Statistics, AMeanOfSharesHasAnIntervalWithinZeroAndOne) {
  const auto moments = [](std::initializer_list<double> shares) {
    Moments all;
    for (const double share : shares) all.add(share);
    return all;
  };
  const Moments middling = moments({0.4, 0.5, 0.6, 0.45});
  EXPECT_EQ(mean_share_estimate(middling).lower, mean_estimate(middling).lower);
  EXPECT_EQ(mean_share_estimate(middling).upper, mean_estimate(middling).upper);

  // The mean and its standard error are both 0.01, as from 99 trials; t is 2.262.
  const Estimate rare = mean_share_estimate(moments({0.1, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
  EXPECT_EQ(rare.lower, 0);
  EXPECT_NEAR(rare.upper, 0.0668, 1e-4);
  const Estimate common = mean_share_estimate(moments({0.9, 1, 1, 1, 1, 1, 1, 1, 1, 1}));
  EXPECT_NEAR(common.lower, 1 - rare.upper, 1e-12);
  EXPECT_EQ(common.upper, 1);

  EXPECT_TRUE(std::isnan(mean_share_estimate(moments({0.5})).lower));
  EXPECT_EQ(share_difference_estimate(moments({-0.5, 0.5})).lower, -1);
}

}  // namespace
}  // namespace deltalab
#endif
