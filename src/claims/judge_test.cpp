#include "claims/judge.h"

#include <gmock/gmock.h>

#include <cmath>

#include "claims/association.h"
#include "core/testing.h"

namespace deltalab {
namespace {

using testing::HasSubstr;

// Kind a has y = 1, 2, 3, 4, 5 and kind b has 3, 3, 3, 3 and nothing, each +-0.3.
Judgement judged(std::initializer_list<std::pair<const char*, Settings>> keys) {
  Table summary{.name = "summary"};
  for (const std::string kind : {"a", "b"}) {
    for (int x = 1; x <= 5; ++x) {
      const double of_b = x < 5 ? 3 : kMissing;
      const double y = kind == "a" ? x : of_b;
      summary.add_row().text("kind", kind).integer("x", x).estimate("y", {y, 1, y - 0.3, y + 0.3});
    }
  }
  Settings claim = settings_of(keys);
  for (const char* key : {"claim", "source"}) claim.set(key, "text");
  if (claim.entry("measure") == nullptr) claim.set("measure", "y");
  const Study study =
      read_study("s", settings_of({{"title", "t"}, {"claims", Settings::list({claim})}}));
  return judge(study.claims.at(0), {{"experiment", {summary}}});
}

TEST(Judge, NeedsTheWholeIntervalOfEveryCaseInsideTheBounds) {
  EXPECT_EQ(judged({{"above", 0.6}}).verdict, Verdict::kHolds);
  const Judgement unclear = judged({{"above", 0.8}});
  EXPECT_EQ(unclear.verdict, Verdict::kFails);
  EXPECT_EQ(unclear.measured.value, 1);
  EXPECT_THAT(unclear.note, HasSubstr("8 of 9 cases pass"));
  EXPECT_THAT(unclear.note, HasSubstr("not refuted"));
  const Judgement refuted = judged({{"above", 0}, {"below", 4}});
  EXPECT_EQ(refuted.verdict, Verdict::kFails);
  EXPECT_EQ(refuted.measured.value, 5);
  EXPECT_THAT(refuted.note, Not(HasSubstr("not refuted")));
  EXPECT_EQ(judged({{"above", 0.8}, {"except.x", 1}}).verdict, Verdict::kHolds);
  EXPECT_EQ(judged({{"above", 0}, {"where.kind", "b"}, {"where.x", 5}}).verdict, Verdict::kNotRun);
}

TEST(Judge, TakesDifferencesStepsMeansAndShares) {
  const Judgement mean = judged(
      {{"where.kind", "a"}, {"minus.where.kind", "b"}, {"across", "mean"}, {"beyond", 0.05}});
  EXPECT_DOUBLE_EQ(mean.measured.value, -0.5);
  EXPECT_NEAR(mean.measured.upper, -0.5 + std::hypot(0.3, 0.3), 1e-12);
  EXPECT_EQ(mean.verdict, Verdict::kHolds);
  const Judgement relative = judged({{"where.kind", "a"},
                                     {"where.x", 5},
                                     {"minus.where.x", 4},
                                     {"relative", true},
                                     {"above", 0}});
  EXPECT_DOUBLE_EQ(relative.measured.value, 0.25);
  EXPECT_EQ(
      judged({{"where.kind", "a"}, {"minus.where.kind", "b"}, {"across", "share"}, {"above", 0}})
          .measured.value,
      0.25);
  EXPECT_EQ(judged({{"where.kind", "a"}, {"steps_along", "x"}, {"above", 0}}).verdict,
            Verdict::kHolds);
  EXPECT_THAT(
      judged({{"steps_along", "x"}, {"within", Settings::list({"kind"})}, {"above", 0}}).note,
      HasSubstr("4 of 7 cases pass"));
}

TEST(Judge, RefusesAClaimThatCannotFailOrNamesNothing) {
  EXPECT_THAT(input_error_of([] { judged({}); }), HasSubstr("needs a bound"));
  EXPECT_THAT(input_error_of([] { judged({{"measure", "z"}, {"above", 0}}); }),
              HasSubstr("no column 'z'"));
}

TEST(Association, MatchesKnownValues) {
  const std::vector<double> x{0.2, 0.3, 0.4, 0.5, 0.6, 0.7};
  // The squared rank differences add up to 4, so rho = 1 - 6 * 4 / (6 * 35).
  EXPECT_NEAR(rank_correlation(x, std::vector<double>{2, 1, 3, 4, 60, 50}).value, 1 - 24.0 / 210,
              1e-12);
  std::vector<double> y(x.size());
  for (size_t i = 0; i < x.size(); ++i) y[i] = 2 * std::exp(0.55 / x[i]) - 1;
  const ExponentialFit fit = fit_exponential(x, y);
  EXPECT_NEAR(fit.a, 2, 1e-9);
  EXPECT_NEAR(fit.b, 0.55, 1e-9);
  EXPECT_NEAR(fit.c, -1, 1e-9);
  EXPECT_LT(fit_exponential(x, std::vector<double>{1, 5, 1, 5, 1, 2}).explained.value, 0.5);
}

}  // namespace
}  // namespace deltalab
