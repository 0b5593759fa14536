#include "jobs/form.h"

#include <gmock/gmock.h>

#include "jobs/templates.h"

namespace deltalab {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

std::map<std::string, Field> fields_for(std::string_view toml) {
  std::map<std::string, Field> fields;
  for (const Field& field : form_of(parse_experiment(toml, "e.toml")).fields)
    fields[field.key.key] = field;
  return fields;
}

TEST(Form, OffersTheKeysThatApply) {
  EXPECT_TRUE(fields_for("seed = 1").contains("procedure.cycles"));
  const auto continuous = fields_for("procedure.kind = 'continuous'");
  EXPECT_TRUE(continuous.contains("procedure.lags"));
  EXPECT_FALSE(continuous.contains("procedure.cycles"));
  const auto sustain = fields_for("model.kind = 'sustain'");
  EXPECT_TRUE(sustain.contains("model.recruit_below"));
  EXPECT_FALSE(sustain.contains("model.hidden"));
}

TEST(Form, GivesTheDefaultThatHoldsHere) {
  constexpr const char* kKey = "procedure.presentations_per_trial";
  EXPECT_EQ(fields_for("model.kind = 'autoencoder'").at(kKey).key.fallback.integer, 5);
  const auto fixed = fields_for("model.kind = 'autoencoder'\nprocedure.presentations = 9");
  EXPECT_EQ(fixed.at(kKey).key.fallback.integer, 1);
}

TEST(Form, HasEveryMistakeAtItsOwnKey) {
  const auto fields = fields_for("participants = 0\nmodel.noise = -1\nprocedure.lags = [2]");
  EXPECT_THAT(fields.at("participants").mistake, EndsWith("not 0"));
  EXPECT_THAT(fields.at("model.noise").mistake, EndsWith("not -1"));
  EXPECT_THAT(fields.at("procedure.lags").mistake, HasSubstr("applies only when"));
  EXPECT_EQ(fields.at("seed").mistake, "");
}

TEST(Form, OutlastsAWrongModelOrSweep) {
  EXPECT_THAT(fields_for("model.kind = 'none'").at("model.kind").mistake, HasSubstr("none"));
  EXPECT_TRUE(fields_for("sweep = { seed = [] }").contains("seed"));
}

TEST(Form, TakesItsFamilyFromASweptModel) {
  const auto fields =
      fields_for("model.width = 1\nsweep.model.kind = ['sustain', 'receptive-fields']");
  EXPECT_TRUE(fields.contains("stimuli.file"));
  EXPECT_EQ(fields.at("model.width").mistake, "");
}

TEST(Form, OfADesignHasNoWordsToGive) {
  const auto fields = fields_for("[design]");
  EXPECT_TRUE(fields.contains("design.size"));
  EXPECT_FALSE(fields.contains("procedure.sets"));
}

TEST(Templates, EachAsksAQuestion) {
  for (const Template& each : templates()) EXPECT_THAT(each.question, EndsWith("?")) << each.name;
}

}  // namespace
}  // namespace deltalab
