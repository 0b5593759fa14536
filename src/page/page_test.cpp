#include "page/page.h"

#include <gmock/gmock.h>

#include "core/testing.h"
#include "page/chart_json.h"
#include "page/html.h"

namespace deltalab {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Table results() {
  Table table{.name = "summary"};
  const auto add = [&](double noise, const char* kind, double mu) {
    table.add_row()
        .real("model.noise", noise)
        .text("kind", kind)
        .estimate("mu", {mu, 9, mu - 0.5, mu + 0.5})
        .real("epochs", 777);
  };
  add(0.5, "second", 1.23456789);
  add(0.1, "first", 2);
  add(0.2, "second", kMissing);
  return table;
}

TEST(ChartJson, HoldsOnlyTheRowsAndColumnsInUseRounded) {
  EXPECT_THAT(chart_json({.data = results(), .x = "model.noise", .y = "mu"}),
              AllOf(HasSubstr(R"("values":[1.2346,2])"), HasSubstr(R"("lower":[0.73457,1.5])"),
                    HasSubstr(R"("values":[0.5,0.1])"), Not(HasSubstr("777"))));
}

TEST(ChartJson, OrdersTextByAppearanceAndNumbersBySize) {
  EXPECT_THAT(chart_json({.data = results(), .x = "kind", .y = "epochs", .facet = {"model.noise"}}),
              AllOf(HasSubstr(R"(["second","first"],"title":"kind","values":[0,1,0])"),
                    HasSubstr(R"(["model.noise = 0.1","model.noise = 0.2","model.noise = 0.5"])")));
}

TEST(ChartJson, SaysWhatItLeavesOut) {
  Table table;
  for (size_t row = 0; row < kMostChartRows + 1; ++row)
    table.add_row().integer("n", row).integer("panel", row % 40);
  EXPECT_THAT(chart_json({.data = table, .x = "n", .y = "n"}), HasSubstr("of 20,001 rows"));
  EXPECT_THAT(chart_json({.data = table, .x = "n", .y = "n", .facet = {"panel"}}),
              AllOf(HasSubstr("first 36 of 40 panels"), Not(HasSubstr("panel = 36"))));
}

TEST(ChartFromSettings, ReadsEveryChannel) {
  const Chart chart =
      chart_from_settings(settings_of({{"mark", "heat-map"},
                                       {"x", "model.noise"},
                                       {"y", "kind"},
                                       {"value", "mu"},
                                       {"facet", Settings::list({"epochs", "kind"})},
                                       {"value_scale", "log"},
                                       {"table", "summary"}}),
                          results(), std::vector<std::string>{"table"});
  EXPECT_EQ(chart.mark, Mark::kHeatMap);
  EXPECT_EQ(chart.value, "mu");
  EXPECT_EQ(chart.value_scale, Scale::kLog);
  EXPECT_THAT(chart.facet, ElementsAre("epochs", "kind"));
}

TEST(ChartFromSettings, MakesSeriesOfSeveralMeasures) {
  const Chart chart = chart_from_settings(
      settings_of({{"x", "model.noise"}, {"y", Settings::list({"mu", "epochs"})}}), results());
  EXPECT_THAT(chart.series, ElementsAre("measure"));
  EXPECT_EQ(estimate_at(rows_where(chart.data, "measure", "mu"), chart.y, 1).upper, 2.5);
  EXPECT_EQ(estimate_at(rows_where(chart.data, "measure", "epochs"), chart.y, 1).value, 777);
}

TEST(ChartFromSettings, NamesTheLineOfAMistake) {
  const auto error_with = [](const char* key, const char* value) {
    return input_error_of([&] {
      chart_from_settings(settings_of({{"x", "kind"}, {"y", "mu"}, {key, value}}), results());
    });
  };
  EXPECT_THAT(error_with("series", "epoch"),
              AllOf(HasSubstr("test.toml:3"), HasSubstr("'epochs'")));
  EXPECT_THAT(error_with("facets", "kind"), AllOf(HasSubstr("test.toml:3"), HasSubstr("'facet'")));
  EXPECT_THAT(error_with("mark", "heat-map"), HasSubstr("value"));
}

TEST(TableHtml, ShowsIntervalsInPlaceAndCutsLongTables) {
  EXPECT_THAT(
      table_html({.data = results(), .most_rows = 2, .full_table = "summary.csv"}),
      AllOf(HasSubstr("1.235<small> [0.7346, 1.735]"), Not(HasSubstr("mu_lower")),
            Not(HasSubstr(">0.2<")), HasSubstr("first 2 of 3 rows are shown; summary.csv")));
}

TEST(TableHtml, GivesVerdictsASign) {
  Table claims = table_of("claims", "verdict\nholds\nfails\nnot run");
  claims.columns[0].meaning.role = ColumnRole::kVerdict;
  EXPECT_THAT(table_html({.data = claims}),
              AllOf(HasSubstr("✓ holds"), HasSubstr("✗ fails"), HasSubstr("– not run")));
}

TEST(RenderHtml, KeepsTextAsTextEverywhere) {
  const std::string text = "</script><hostile>\xff";
  Table table;
  table.add_row().text(text, text).real("y", 1);
  const Section section{
      .title = text,
      .text = {text},
      .warnings = {text},
      .tables = {{.title = text, .caption = text, .data = table}},
      .charts = {{.title = text, .caption = text, .data = table, .x = text, .y = "y"}}};
  const std::string html = render_html({text, {text}, {text}, std::vector(4, section)});
  EXPECT_EQ(html.find("<hostile>"), std::string::npos);
  EXPECT_NE(html.find("&lt;hostile>"), std::string::npos);
}

}  // namespace
}  // namespace deltalab
