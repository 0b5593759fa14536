#include "jobs/form.h"

#include <gmock/gmock.h>

#include "jobs/templates.h"

namespace deltalab {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::map<std::string, Field> fields_for(std::string_view toml) {
  std::map<std::string, Field> fields;
  for (const Field& field : form_of(parse_experiment(toml, "e.toml")).fields)
    fields[field.key.key] = field;
  return fields;
}

constexpr const char* kInfantForm = "model.kind = 'sustain'";

// Going by what the workbench is told.
std::vector<std::string> keys_holding(std::string_view contents, std::string_view toml) {
  std::vector<std::string> keys;
  for (const auto& [key, field] : fields_for(toml))
    if (field_tree(field).entry("holds")->text == contents) keys.push_back(key);
  return keys;
}

std::vector<std::string> files_offered(const std::string& key) {
  return mapped(field_tree(fields_for("[design]").at(key)).entry("builtIn")->items,
                &Settings::text);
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

TEST(Form, SaysWhichFilesCanBeTyped) {
  EXPECT_THAT(keys_holding("rows", "procedure.kind = 'list'"),
              UnorderedElementsAre("vocabulary.details", "procedure.file"));
  EXPECT_THAT(keys_holding("rows", "[design]"),
              UnorderedElementsAre("vocabulary.details", "design.pool", "design.categories"));
  EXPECT_THAT(keys_holding("rows", kInfantForm), ElementsAre("stimuli.file"));
  EXPECT_THAT(keys_holding("rows", "model.kind = 'tlearn'"), IsEmpty());
}

TEST(Form, SaysWhichTablesAreOfNamedLists) {
  EXPECT_THAT(
      keys_holding("named lists", "seed = 1"),
      UnorderedElementsAre("procedure.sets", "procedure.heterogeneous_sets", "procedure.far_sets"));
  EXPECT_THAT(keys_holding("named lists", kInfantForm),
              UnorderedElementsAre("procedure.contrasts", "procedure.preferences",
                                   "procedure.group_contrasts"));
}

TEST(Form, SaysWhichKeysNameAColumnOfTheData) {
  EXPECT_THAT(
      keys_holding("data column", "seed = 1"),
      UnorderedElementsAre("data.participant", "data.session", "data.trial", "data.word", "data.rt",
                           "data.correct", "data.set", "data.block", "data.condition", "data.cycle",
                           "data.presentation", "data.ordinal_position", "data.error",
                           "data.meaning", "data.group"));
  EXPECT_THAT(keys_holding("data column", kInfantForm),
              UnorderedElementsAre("data.participant", "data.group", "data.condition", "data.list",
                                   "data.phase", "data.part", "data.trial", "data.item",
                                   "data.looking", "data.n", "data.se"));
}

TEST(Form, OffersTheBundledFilesThatSuitAKey) {
  EXPECT_THAT(files_offered("vocabulary.norms"), ElementsAre("builtin:everyday.csv"));
  EXPECT_THAT(files_offered("vocabulary.vectors"), ElementsAre("builtin:pictures"));
  EXPECT_THAT(files_offered("design.categories"),
              ElementsAre("builtin:everyday-categories.csv", "builtin:pictures-categories.csv"));
  EXPECT_THAT(files_offered("design.pool"), IsEmpty());
}

TEST(Templates, EachAsksAQuestion) {
  for (const Template& each : templates()) EXPECT_THAT(each.question, EndsWith("?")) << each.name;
}

}  // namespace
}  // namespace deltalab
