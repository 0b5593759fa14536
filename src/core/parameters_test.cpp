#include "core/parameters.h"

#include <gmock/gmock.h>

#include "core/testing.h"
#include "core/text.h"

namespace deltalab {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::vector<Parameter>& bakery() {
  static const std::vector<Parameter> kDeclared{
      {.key = "cake.kind", .choices = {"sponge", "flat"}, .fallback = "sponge"},
      {.key = "cake.minutes",
       .accepts = kNumber,
       .range = {0, 90, true},
       .fallback = 30.0,
       .exceptions = {{{"cake.kind", {"flat"}}, 10.0}}},
      {.key = "cake.filling",
       .choices = {"jam", "none"},
       .fallback = "jam",
       .only_when = {"cake.kind", {"sponge"}}},
      {.key = "cake.spoons",
       .accepts = kInteger,
       .fallback = 2,
       .only_when = {"cake.filling", {"jam"}}},
      {.key = "cake.name", .accepts = kText}};
  return kDeclared;
}

std::string refusal_of(const Settings& written) {
  return input_error_of([&] { Parameters(written, bakery()); });
}

TEST(ParseNumber, RefusesWhatADoubleCannotHold) {
  for (const char* text : {"1e999", "1e-999", "-0.01E-400", "inf", "nan"})
    EXPECT_FALSE(parse_number(text)) << text;
  EXPECT_EQ(parse_number("0.0e15"), 0);
  EXPECT_EQ(parse_number("+5e-324"), 5e-324);
}

TEST(Parameters, FillsInDefaultsThatMayDependOnEarlierKeys) {
  const Parameters usual(settings_of({}), bakery());
  EXPECT_EQ(usual.number("cake.minutes"), 30);
  EXPECT_FALSE(usual.is_explicit("cake.minutes"));
  EXPECT_FALSE(usual.has("cake.name"));
  EXPECT_EQ(Parameters(settings_of({{"cake.kind", "flat"}}), bakery()).resolved().to_toml(),
            R"({ cake = { kind = "flat", minutes = 10 } })");
}

TEST(Parameters, RefusalsGiveTheLineAndTheRule) {
  EXPECT_THAT(refusal_of(settings_of({{"cake.kind", "flat"}, {"cake.minutes", 0}})),
              AllOf(HasSubstr("test.toml:2"), HasSubstr("above 0")));
  EXPECT_THAT(refusal_of(settings_of({{"cake.minuets", 5}})), HasSubstr("minutes"));
  EXPECT_THAT(refusal_of(settings_of({{"cake.spoons", 1.5}})), HasSubstr("whole number"));
  EXPECT_THAT(refusal_of(settings_of({{"cake.kind", "round"}})),
              AllOf(HasSubstr("sponge"), HasSubstr("flat")));
  EXPECT_EQ(refusal_of(settings_of({{"cake.minutes", 90}})), "no error");
}

TEST(Parameters, ConditionsChainToTheFirstReason) {
  const Settings flat = settings_of({{"cake.kind", "flat"}, {"cake.spoons", 3}});
  EXPECT_THAT(refusal_of(flat), AllOf(HasSubstr("cake.spoons"), HasSubstr("cake.kind")));
  EXPECT_FALSE(Parameters(flat, bakery(), {"cake.kind"}).has("cake.spoons"));
  // To vary another key is no excuse.
  EXPECT_THROW(Parameters(flat, bakery(), {"cake.minutes"}), InputError);
}

TEST(Parameters, AnUnsetKeyIsTheUsersMistakeAndAnUndeclaredOneOurs) {
  const Parameters usual(settings_of({}), bakery());
  EXPECT_THAT(input_error_of([&] { usual.text("cake.name"); }), HasSubstr("cake.name"));
  EXPECT_THROW(usual.text("cake.colour"), std::logic_error);
  EXPECT_EQ(usual.find("cake.colour"), nullptr);
}

}  // namespace
}  // namespace deltalab
