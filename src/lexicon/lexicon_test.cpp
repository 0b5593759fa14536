#include <gmock/gmock.h>

#include <cmath>

#include "core/testing.h"
#include "lexicon/dissimilarity.h"
#include "lexicon/set_table.h"
#include "lexicon/sources.h"

namespace deltalab {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using Entries = std::initializer_list<std::pair<const char*, Settings>>;

const char* const kPets =
    "word,feature,value,type\n"
    "dog,barks,3,sound\ndog,has fur,4,look\ncat,has fur,1,look\nbat_(animal),flies,2,motion\n";

class Lexicon : public testing::Test {
 protected:
  Vocabulary load(Entries entries) {
    static const std::vector<Parameter> kDeclared = vocabulary_parameters();
    Settings tree = Settings::section();
    tree.set("vocabulary", settings_of(entries));
    InputsInMemory inputs;
    inputs.files = files;
    Vocabulary vocabulary = *load_vocabulary(Parameters(tree, kDeclared), inputs);
    notes = inputs.notes();
    return vocabulary;
  }
  Vocabulary norms(const std::string& csv) {
    files["n.csv"] = csv;
    return load({{"norms", "n.csv"}});
  }
  std::string error_of(Entries entries) {
    return input_error_of([&] { load(entries); });
  }
  std::string error_of_norms(const std::string& csv) {
    return input_error_of([&] { norms(csv); });
  }

  std::map<std::string, std::string> files = {{"pets.csv", kPets}};
  std::vector<std::string> notes;
};

// "dog(barks=3 has fur=4) cat(has fur=1) "
std::string described(const Vocabulary& vocabulary) {
  std::string text;
  for (const Word& word : vocabulary.words) {
    std::string features;
    for (const auto& [feature, value] : word.features)
      features +=
          fmt::format("{}{}={}", features.empty() ? "" : " ", vocabulary.features[feature], value);
    text += fmt::format("{}({}) ", word.name, features);
  }
  return text;
}

TEST_F(Lexicon, SyntheticGroupsHaveTheAutoDissimilarityOfTheThesis) {
  const Vocabulary made = load({{"synthetic.groups", 12},
                                {"synthetic.features", 7},
                                {"synthetic.shared", 4},
                                {"synthetic.cross", 1}});
  ASSERT_EQ(made.words.size(), 48);
  EXPECT_EQ(made.features.size(), 1 + 12 * 4 + 48 * 2);
  EXPECT_NEAR(auto_dissimilarity(made, made.groups[3].words), 0.75 * std::sqrt(1 - 5.0 / 7), 1e-12);
  EXPECT_NEAR(group_dissimilarity(made, made.groups[0].words, made.groups[1].words),
              std::sqrt(1 - 1.0 / 7), 1e-12);
}

TEST_F(Lexicon, SyntheticGroupsMayDiffer) {
  const Vocabulary made = load({{"synthetic.groups", 2},
                                {"synthetic.features", 3},
                                {"synthetic.shared", Settings::list({1, 2})},
                                {"synthetic.shared_value", Settings::list({2.0, 1.0})}});
  EXPECT_DOUBLE_EQ(cosine(made.words[0], made.words[1]), 4.0 / 6);
  EXPECT_DOUBLE_EQ(cosine(made.words[4], made.words[5]), 2.0 / 3);
  EXPECT_EQ(made.words[4].name, "g2w1");
}

TEST_F(Lexicon, ImpossibleAndHugeVocabulariesAreRefused) {
  EXPECT_THROW(load({{"synthetic.groups", 4},
                     {"synthetic.features", 3},
                     {"synthetic.shared", 2},
                     {"synthetic.cross", 1}}),
               ImpossibleDesign);
  EXPECT_THROW(load({{"synthetic.groups", 4},
                     {"synthetic.features", 3},
                     {"synthetic.shared", Settings::list({1, 2})}}),
               ImpossibleDesign);
  EXPECT_THAT(error_of({{"grid.rows", 10000}, {"grid.columns", 10000}}), HasSubstr("the limit is"));
  EXPECT_THAT(error_of({{"grid.rows", 2}, {"norms", "pets.csv"}}), HasSubstr("one source"));
  EXPECT_THAT(error_of({{"grid.rows", 2}, {"min_value", 2}}),
              HasSubstr("only with vocabulary.norms"));
  EXPECT_THAT(error_of({}), HasSubstr("needs one of the keys"));
}

TEST_F(Lexicon, TheSameRankInEachGridRowSharesNothing) {
  const Vocabulary grid = load({{"grid.rows", 6}, {"grid.columns", 6}});
  for (int rank = 0; rank < 6; ++rank)
    for (int row = 1; row < 6; ++row)
      EXPECT_EQ(
          cosine(grid.words[grid.groups[0].words[rank]], grid.words[grid.groups[row].words[rank]]),
          0);
  EXPECT_EQ(grid.words[grid.groups[2].words[0]].name, "r3c3");
  EXPECT_DOUBLE_EQ(cosine(grid.words[0], grid.words[1]), 0.5);
  EXPECT_DOUBLE_EQ(cosine(grid.words[0], grid.words[6]), 0.5);
}

TEST_F(Lexicon, EveryLayoutGivesTheSameVocabulary) {
  const std::string expected = "dog(barks=3 fur=-4) cat(fur=1) ";
  EXPECT_EQ(described(norms("Prod Freq,Feature,Concept\n3,barks,dog\n1,fur,cat\n-4,fur,dog")),
            expected);
  EXPECT_EQ(described(norms("animal,barks,fur,remark\ndog,3,-4,ok\ncat,0,1,ok")), expected);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("'remark'")));
  EXPECT_EQ(described(norms("column_1,word,barks,fur\n1,dog,3,-4\n2,cat,,1")), expected);
  EXPECT_EQ(described(norms("feature,dog,cat\nbarks,3,0\nfur,-4,1")), expected);
  files = {{"m", "a,b\n3,-4\n0,1"}, {"w", "dog\ncat"}, {"f", "label\nbarks\nfur"}};
  EXPECT_EQ(described(load({{"norms", "m"}, {"word_names", "w"}, {"feature_names", "f"}})),
            expected);
  EXPECT_EQ(described(load({{"norms", "m"}})), "a(row_1=3) b(row_1=-4 row_2=1) ");
  EXPECT_THAT(notes, ElementsAre(HasSubstr("vocabulary.word_names")));
  EXPECT_THAT(error_of_norms("V1,V2\n3,-4\n0,1"), HasSubstr("vocabulary.word_names"));
  files["w"] = "word\ndog";
  EXPECT_THAT(error_of({{"norms", "m"}, {"word_names", "w"}}), HasSubstr("each needs one name"));
}

TEST_F(Lexicon, WhatIsDroppedOrMergedGetsANote) {
  EXPECT_EQ(
      described(norms(
          "word,feature,value\ndog,has fur,3\ndog,has fur,9\ncat,Has_Fur,1\ncat,purrs,\nDog,x,0")),
      "dog(has fur=3) cat(has fur=1) Dog() ");
  EXPECT_THAT(
      notes,
      ElementsAre(HasSubstr("1 missing value for 0: line 5"), HasSubstr("'Has_Fur' with 'has fur'"),
                  HasSubstr("'has fur' = 9 for 'dog'"), HasSubstr("'Dog' (line 6) beside 'dog'"),
                  HasSubstr("without features")));
}

TEST_F(Lexicon, FeaturesAreFilteredByValueAndType) {
  EXPECT_EQ(described(load({{"norms", "pets.csv"}, {"min_value", 3}})),
            "dog(barks=3 has fur=4) cat() bat_(animal)() ");
  EXPECT_THAT(notes, Contains(HasSubstr("2 values below")));
  EXPECT_EQ(described(load({{"norms", "pets.csv"}, {"feature_types", Settings::list({"Look"})}})),
            "dog(has fur=4) cat(has fur=1) bat_(animal)() ");
  EXPECT_EQ(described(load({{"norms", "pets.csv"},
                            {"exclude_feature_types", Settings::list({"look"})},
                            {"columns.value", "none"}})),
            "dog(barks=1) cat() bat_(animal)(flies=1) ");
  EXPECT_THAT(error_of({{"norms", "pets.csv"}, {"feature_types", Settings::list({"taste"})}}),
              HasSubstr("has look, motion and sound"));
}

TEST_F(Lexicon, DoubtfulNormsNameTheLineOrTheKey) {
  EXPECT_THAT(error_of_norms("word,feature,n\ndog,barks,3"),
              HasSubstr("vocabulary.columns.value to 'n'"));
  EXPECT_THAT(error_of_norms("word,trait,n\ndog,barks,3\ndog,fur,1"),
              AllOf(HasSubstr("n.csv:3"), HasSubstr("columns.feature")));
  EXPECT_THAT(error_of_norms("word,category\ndog,pets"), HasSubstr("vocabulary.categories"));
  EXPECT_THAT(error_of_norms("word,feature,value\ndog,barks,many"), HasSubstr("n.csv:2: 'many'"));
  EXPECT_THAT(error_of_norms("word,a,b\ndog,1,2\ncat,x,2\nrat,y,2"), HasSubstr("n.csv:3: 'x'"));
  EXPECT_THAT(error_of_norms("word,feature,value\ndog,barks,1e200"), HasSubstr("too large"));
  EXPECT_THAT(error_of_norms("word,feature,value\n,barks,1"), HasSubstr("n.csv:2"));
  EXPECT_THAT(error_of_norms("word,feature,value\nTotal,,1"), HasSubstr("no feature"));
  EXPECT_THAT(error_of_norms("word,feature,value"), HasSubstr("no rows"));
}

TEST_F(Lexicon, MissingWordsAreListedTogetherWithNearSpellings) {
  const Vocabulary pets = load({{"norms", "pets.csv"}});
  EXPECT_THAT(find_words(pets, std::vector<Mention>{{"CAT"}, {"bat (animal)"}}), ElementsAre(1, 2));
  const std::vector<Mention> asked = {
      {"bat", {"e.toml", 3}}, {"dog"}, {"dgo", {"e.toml", 4}}, {"bat"}};
  EXPECT_THAT(input_error_of([&] { find_words(pets, asked); }),
              AllOf(HasSubstr("pets.csv lacks 2 words"),
                    HasSubstr("e.toml:3: 'bat'; did you mean 'bat_(animal)'?"),
                    HasSubstr("e.toml:4: 'dgo'; did you mean 'dog'?")));
}

TEST_F(Lexicon, ASubsetHoldsOnlyWordsThatCanBeLearned) {
  const Vocabulary all = norms("word,a,b,c\nx,1,0,0\ny,0,1,3\nz,0,2,6\nnone,0,0,0");
  const Vocabulary subset = learnable_subset(all, std::vector{1, 1});
  EXPECT_EQ(described(subset), "y(b=1 c=3) ");
  EXPECT_EQ(subset.features.size(), 2);
  EXPECT_THAT(input_error_of([&] { learnable_subset(all, std::vector{1, 2}); }),
              HasSubstr("n.csv:4: 'y' and 'z' have identical"));
  EXPECT_THAT(input_error_of([&] { learnable_subset(all, std::vector{3}); }),
              HasSubstr("n.csv:5: 'none' has no features"));
}

TEST_F(Lexicon, AliasesAndAdditionsAreMarked) {
  files["more.csv"] = "word,feature,value\nfox,Has_Fur,2\nfox,bark,1";
  const Vocabulary pets =
      load({{"norms", "pets.csv"}, {"add", "more.csv"}, {"aliases.bat", "bat_(animal)"}});
  EXPECT_EQ(described(pets),
            "dog(barks=3 has fur=4) cat(has fur=1) bat(flies=2) fox(has fur=2 bark=1) ");
  EXPECT_EQ(pets.words[2].origin, "alias of bat_(animal)");
  EXPECT_EQ(pets.words[3].origin, "added");
  EXPECT_THAT(notes, Contains(HasSubstr("'bark' (near 'barks')")));
  EXPECT_THAT(input_error_of([&] { find_words(pets, std::vector<Mention>{{"bat_(animal)"}}); }),
              HasSubstr("renames it 'bat'"));
  EXPECT_THAT(error_of({{"norms", "pets.csv"}, {"add", "pets.csv"}}),
              HasSubstr("'dog' is already in"));
  EXPECT_THAT(error_of({{"norms", "pets.csv"}, {"aliases.cat", "dog"}}),
              HasSubstr("'cat' is already in"));
  EXPECT_THAT(error_of({{"norms", "pets.csv"}, {"aliases.a", "dog"}, {"aliases.b", "dog"}}),
              HasSubstr("both aliases"));
}

TEST_F(Lexicon, CategoriesGiveSharedFeaturesAndFillersShareNothing) {
  files["c"] =
      "supercategory,item,category,length\nanimal,dog,pet,3\nanimal,cat,Pet,3\nanimal,cod,fish,3\n"
      "Filler,key,Filler,3\nFiller,cup,Filler,3\n,pen,,3\nanimal,dog,pet,3";
  const Vocabulary made = load({{"categories", "c"}});
  ASSERT_EQ(made.words.size(), 6);
  EXPECT_DOUBLE_EQ(cosine(made.words[0], made.words[1]), 2.0 / 3);
  EXPECT_DOUBLE_EQ(cosine(made.words[0], made.words[2]), 1.0 / 3);
  EXPECT_EQ(cosine(made.words[3], made.words[4]), 0);
  ASSERT_EQ(made.groups.size(), 2);
  EXPECT_THAT(made.groups[0].words, ElementsAre(0, 1));
  EXPECT_THAT(notes, Contains(HasSubstr("slip in the name: 'fish'")));
  files["c"] = "pets,fish\ndog,cod\ncat,";
  EXPECT_THAT(load({{"categories", "c"}}).groups[1].words, ElementsAre(2));
}

TEST(SetTable, ReadsRowsOrColumns) {
  InputsInMemory inputs;
  const auto summary = [&](const std::string& csv) {
    std::string text;
    for (const NamedMentions& set : sets_from_table(table_of("s.csv", csv), inputs))
      for (const Mention& word : set.words)
        text += fmt::format("{}:{}@{} ", set.name, word.name, word.where.line);
    return text;
  };
  EXPECT_EQ(summary("Item,Category\ndog,pets\ncod,fish\ncat,Pets\nkey,"),
            "pets:dog@2 pets:cat@4 fish:cod@3 filler:key@5 ");
  EXPECT_EQ(summary("pets,fish\ndog,cod\ncat,"), "pets:dog@2 pets:cat@3 fish:cod@2 ");
  EXPECT_THAT(input_error_of([&] { summary("word,kind,size\ndog,pets,3"); }),
              HasSubstr("no column 'set'"));
  EXPECT_EQ(words_from_table(table_of("p", "dog\ncat"), inputs).size(), 2);
  EXPECT_EQ(words_from_table(table_of("p", "Words\ncat"), inputs).size(), 1);
}

}  // namespace
}  // namespace deltalab
