#include "core/sweep.h"

#include <gmock/gmock.h>

#include "core/testing.h"

namespace deltalab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> labels_of(const Settings& section) {
  const Sweep sweep(&section);
  std::vector<std::string> labels;
  labels.reserve(sweep.points());
  for (int64_t point = 0; point < sweep.points(); ++point) labels.push_back(sweep.label(point));
  return labels;
}

TEST(Sweep, CrossesKeysWithTheLastFastest) {
  EXPECT_EQ(Sweep(nullptr).points(), 1);
  EXPECT_THAT(
      labels_of(settings_of({{"a.x", Settings::list({1, 2})}, {"b", Settings::list({"p", "q"})}})),
      ElementsAre("a.x = 1, b = p", "a.x = 1, b = q", "a.x = 2, b = p", "a.x = 2, b = q"));
}

TEST(Sweep, KeysTogetherMoveInStep) {
  const auto with_b = [](const Settings& b) {
    return settings_of({{"together.a", Settings::list({1, 2})}, {"together.b", b}});
  };
  EXPECT_THAT(labels_of(with_b(Settings::list({3, 4}))),
              ElementsAre("a = 1, b = 3", "a = 2, b = 4"));
  EXPECT_THROW(labels_of(with_b(Settings::list({3, 4, 5}))), InputError);
}

TEST(Sweep, RangesReachTheirEndWithoutRoundingError) {
  EXPECT_THAT(labels_of(settings_of({{"a.from", 0.1}, {"a.to", 0.3}, {"a.step", 0.1}})),
              ElementsAre("a = 0.1", "a = 0.2", "a = 0.3"));
  const Settings ratios =
      settings_of({{"a.from", 1}, {"a.to", 100}, {"a.count", 3}, {"a.scale", "log"}});
  EXPECT_THAT(Sweep(&ratios).columns(1, 2)[0].values, ElementsAre(10, 10));
}

TEST(Sweep, WritesAPointIntoTheExperimentAndMarksItsColumns) {
  const Settings section = settings_of({{"a.x", Settings::list({1, 2})}});
  const Sweep sweep(&section);
  Settings experiment = settings_of({{"a.x", 7}, {"a.y", 8}});
  sweep.apply(1, experiment);
  EXPECT_EQ(experiment.to_toml(), "{ a = { x = 2, y = 8 } }");
  EXPECT_EQ(sweep.columns(0, 1)[0].meaning.role, ColumnRole::kSweptKey);
}

TEST(Sweep, RefusesALoneValue) {
  EXPECT_THAT(input_error_of([] { labels_of(settings_of({{"a", 1}})); }), HasSubstr("give a list"));
}

TEST(Table, AnEstimateKeepsItsPartsAndACellIsWrittenOnce) {
  Table table{.name = "summary"};
  table.add_row().estimate("gap", {2, 1, 0, 4}).real("age", 3).real("age_lower", 1);
  table.rename("gap", "lead");
  EXPECT_EQ(table.part_of(table.require("lead"), ColumnRole::kUpper)->name, "lead_upper");
  EXPECT_EQ(table.part_of(table.require("age"), ColumnRole::kLower), nullptr);
  EXPECT_THROW(RowWriter(table, 0).real("age", 4), InputError);
}

}  // namespace
}  // namespace deltalab
