#include "formats/table_reader.h"

#include <gmock/gmock.h>
#include <zip.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/testing.h"
#include "formats/unicode.h"
#include "lexicon/dissimilarity.h"
#include "lexicon/sources.h"

namespace deltalab {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Table read(std::string_view bytes, TableOptions options = {}) {
  options.section = "data";
  return read_table("t.csv", bytes, options);
}

// "word|n/dog|1/"
std::string cells(std::string_view bytes, const TableOptions& options = {}) {
  const Table table = read(bytes, options);
  std::string text;
  for (size_t row = 0; row <= table.rows(); ++row) {
    for (const Column& column : table.columns)
      text += (row == 0 ? column.name : column.text(row - 1)) + "|";
    text.back() = '/';
  }
  return text;
}

std::string error_of(std::string_view bytes, const TableOptions& options = {}) {
  return input_error_of([&] { read(bytes, options); });
}

std::string contents_of(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

TEST(TableReader, FilesAsPeopleSaveThemGiveTheSameTable) {
  for (const char* saved : {
           "word,note,n\nkäse,a b,1.5\nöl,,2\n",
           "\uFEFFword,note,n\r\nkäse,a b,1.5\r\nöl,NA,2",
           "word;note;n\rkäse;a b;1,5\röl;;2\r;;\r",
           "word\tnote\tn\t\nkäse\ta\u00A0b\t1.5\t\n\n  \nöl\t\t2\t\n",
           "sep=;\nword;note;n\nkäse;a b;1.5\nöl;n/a;2\n",
           "My words, version 2\n\nword;note;n\nkäse;a b;1.5\nöl;;2\n",
           "# made today\nDetails,,Values\nword,note,n\nkäse,a b,1.5\nöl,,2\n",
           "\"word\", \"note\", \"n\"\n\" käse \", \"a b\", \"1,5\"\nöl , , 2\n",
           ",,,\n,word,note,n\n,ka\u0308se,a b,1.5\n,o\u0308l,,2\n",
           "word note n\nkäse \"a b\"  1.5\nöl NA 2\n",
       })
    EXPECT_EQ(cells(saved), "word|note|n/käse|a b|1.5/öl||2/") << saved;
}

TEST(TableReader, RowsKnowTheirLinesAndTitlesAreNoted) {
  std::vector<std::string> notes;
  const Table table =
      read_table("t.csv", "Title\r\n\r\nword,x\r\na,\"1\r\n2\"\r\n\r\nb,3\r\n", {"data"}, &notes);
  EXPECT_EQ(table.header_line, 3);
  EXPECT_THAT(table.lines, ElementsAre(4, 7));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("t.csv:3: the table starts here")));
  EXPECT_EQ(cells("a,b\nc,d\ne,f", {.header_line = 2}), "c|d/e|f/");
}

TEST(TableReader, OneColumnStaysOneColumn) {
  EXPECT_EQ(cells("word\nice cream\nhot air balloon\n"), "word/ice cream/hot air balloon/");
  EXPECT_EQ(cells("My list\n\nword\ndog\n"), "word/dog/");
  EXPECT_EQ(cells("word\n\"a,b\"\nc;d\ne\n"), "word/a,b/c;d/e/");
}

TEST(TableReader, MissingHeadingsGetPlaceholders) {
  EXPECT_EQ(cells("dog 0.5 -1\ncat 2 3\n"), "column_1|column_2|column_3/dog|0.5|-1/cat|2|3/");
  EXPECT_EQ(read("0,5;1\n2;3,5\n").header_line, 0);
  EXPECT_EQ(cells(",0,1\ndog,5,6\n"), "column_1|0|1/dog|5|6/");
  EXPECT_EQ(cells("a\tb\ndog\t5\t6\ncat\t7\t8\n"), "column_1|a|b/dog|5|6/cat|7|8/");
}

TEST(TableReader, TextStaysText) {
  EXPECT_EQ(cells("word,x\n'=1+1,''-a\n'tis,'\t@\n12\" ruler,\"a \"\"b\"\"\"\nNA,NA\n"),
            "word|x/=1+1|'-a/'tis|\t@/12\" ruler|a \"b\"/NA|/");
}

TEST(TableReader, NumbersFollowTheirColumnTheirFileOrTheKey) {
  EXPECT_EQ(cells("a;b\n1,234;1.234,5\n\u22120,5;1 000\n"), "a|b/1.234|1234.5/-0.5|1000/");
  EXPECT_EQ(cells("a\tb\n1,234\t0.5\n"), "a|b/1234|0.5/");
  EXPECT_EQ(cells("a;b\nx;1,234\n", {.decimal = ","}), "a|b/x|1.234/");
  EXPECT_EQ(cells("a;b\nx;1,234\n", {.decimal = "."}), "a|b/x|1234/");
  EXPECT_EQ(cells("a;b\nx;1.234\ny;987\n", {.decimal = ","}), "a|b/x|1234/y|987/");
  EXPECT_THAT(error_of("a;b\nx;987\ny;1.234\n"),
              AllOf(HasSubstr("t.csv:3"), HasSubstr("data.decimal")));
  EXPECT_THAT(error_of("a;b\nx;0,5\ny;2.5\nz;1.234\n"), HasSubstr("t.csv:4"));
  EXPECT_EQ(read("Log Frequency\n1").require("log_frequency").name, "Log Frequency");
  const Table doubtful = read("a;b\nx;1,234\n");
  EXPECT_THAT(input_error_of([&] { doubtful.number(doubtful.columns[1], 0); }),
              AllOf(HasSubstr("t.csv:2"), HasSubstr("'decimal'")));
}

TEST(TableReader, TextIsUtf8UnlessTheKeySaysOtherwise) {
  const std::string western = "word\nok\nk\xE4se \x80\n";
  EXPECT_THAT(error_of(western), AllOf(HasSubstr("t.csv:3"), HasSubstr("data.encoding")));
  EXPECT_EQ(cells(western, {.encoding = "windows-1252"}), "word/ok/käse €/");
  const std::string wide("\xFF\xFEw\0\n\0\xE4\0", 8);
  EXPECT_EQ(cells(wide, {.encoding = "utf-16"}), "w/ä/");
  EXPECT_THAT(error_of(wide.substr(2, 4)), HasSubstr("data.encoding"));
  EXPECT_THAT(error_of("a", {.encoding = "runes"}), HasSubstr("not a known encoding"));
  EXPECT_EQ(fold_unicode("КОШКА A\u0308pfel d\u2019or"), "кошка äpfel d'or");
}

TEST(TableReader, WhatWouldBeMisreadIsRefused) {
  EXPECT_THAT(error_of("word,n\ndog,1\ncat,0,5\n"), HasSubstr("t.csv:3: this row has 3 cells"));
  EXPECT_THAT(error_of("word,n\n\"dog,1\ncat,2\n"),
              HasSubstr("t.csv:2: a cell opens with a quotation"));
  EXPECT_THAT(error_of("word,n\n\"big\" dog,1\n\"cat\",2\n"),
              HasSubstr("t.csv:2: a cell opens with a quotation"));
  EXPECT_THAT(error_of("word,n,n\ndog,1,2\n"), HasSubstr("two columns are called 'n'"));
  EXPECT_THAT(error_of(" \n,,\n"), HasSubstr("empty"));
  EXPECT_THAT(error_of("a" + std::string(300'000, ',')), HasSubstr("too large"));
  EXPECT_THAT(error_of("PK\x03\x04 and no more"), HasSubstr("damaged"));
}

// An xlsx file whose sheets, named s1, s2, ..., have these contents.
std::string workbook(const std::vector<std::string>& sheets) {
  std::map<std::string, std::string> parts = {{"xl/strings.xml",
                                               "<sst><si><t>word</t></si><si><r><t>ice</t></"
                                               "r><r><t> </t></r><r><t>cream</t></r></si></sst>"}};
  std::string links = "<Relationship Id='s' Type='x/sharedStrings' Target='/xl/strings.xml'/>";
  std::string entries;
  for (size_t i = 1; i <= sheets.size(); ++i) {
    links += fmt::format("<Relationship Id='{0}' Target='{0}.xml'/>", i);
    entries += fmt::format("<x:sheet name='s{0}' r:id='{0}'/>", i);
    parts[fmt::format("xl/{}.xml", i)] = "<worksheet>" + sheets[i - 1] + "</worksheet>";
  }
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
  parts["xl/workbook.xml"] = "<x:workbook><x:sheets>" + entries + "</x:sheets></x:workbook>";
  const std::string path = testing::TempDir() + "table_reader_test.xlsx";
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, xml] : parts)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, xml.data(), xml.size(), 0), 0);
  zip_close(archive);
  std::string bytes = contents_of(path);
  std::filesystem::remove(path);
  return bytes;
}

TEST(TableReader, ReadsWorkbooks) {
  const std::string notes =
      "<sheetData><row><c t='inlineStr'><is><t>Read me</t></is></c></row></sheetData>";
  const std::string data =
      "<sheetData><row r='2'><c r='B2' t='s'><v>0</v></c><c t='str'><v>n</v></c></row>"
      "<row r='3'><c r='B3' t='s'><v>1</v></c><c r='C3'><v>5.6000000000000001E-2</v></c></row>"
      "<row r='4'><c r='C4'><v>1.234</v></c></row>"
      "<row r='5'><c r='B5' t='b'><v>1</v></c><c r='C5'><f>1+1</f></c></row></sheetData>"
      "<mergeCells><mergeCell ref='B3:B4'/></mergeCells>";
  const std::string expected = "word|n/ice cream|0.056/ice cream|1.2340/TRUE|=1+1/";
  EXPECT_EQ(cells(workbook({notes, data}), {.decimal = ","}), expected);
  const std::string typed =
      "<sheetData><row><c t='s'><v>0</v></c></row><row><c t='str'><v>2.200</v></c></row>"
      "<row><c t='str'><v>1,5</v></c></row></sheetData>";
  EXPECT_EQ(cells(workbook({typed})), "word/2200/1.5/");
  EXPECT_THAT(error_of(workbook({data, data})),
              HasSubstr("'s1' or 's2'; choose one with data.sheet"));
  EXPECT_EQ(cells(workbook({data, data}), {.sheet = "S2"}), expected);
  EXPECT_THAT(error_of(workbook({data}), {.sheet = "x"}), HasSubstr("the sheets are 's1'"));
  EXPECT_THAT(error_of(workbook({"<sheetData><row><c t='s'><v>9</v></c></row></sheetData>"})),
              HasSubstr("damaged"));
}

class PublishedFiles : public testing::Test, public Inputs {
 protected:
  void SetUp() override {
    fold = fold_unicode;
    if (!std::filesystem::exists(shared_data("norms")))
      GTEST_SKIP() << "other people's data is absent; set DELTALAB_DATA to its folder";
  }
  std::shared_ptr<const Table> table(const Settings& file, const TableOptions& options) override {
    return std::make_shared<const Table>(read_table(file.text, *bytes(file), options));
  }
  std::shared_ptr<const std::string> bytes(const Settings& file) override {
    return std::make_shared<const std::string>(contents_of(shared_data(file.text)));
  }
  bool exists(const Settings& file) override {
    return std::filesystem::exists(shared_data(file.text));
  }

  Vocabulary load(std::initializer_list<std::pair<const char*, Settings>> entries) {
    static const std::vector<Parameter> kDeclared = vocabulary_parameters();
    Settings tree = Settings::section();
    tree.set("vocabulary", settings_of(entries));
    return *load_vocabulary(Parameters(tree, kDeclared), *this);
  }
};

// Words, features, values that are not zero, and their sum.
std::tuple<int, int, int, int> size_of(const Vocabulary& vocabulary) {
  int values = 0;
  double sum = 0;
  for (const Word& word : vocabulary.words) {
    values += word.features.size();
    for (const FeatureValue& entry : word.features) sum += entry.value;
  }
  return {vocabulary.words.size(), vocabulary.features.size(), values, sum};
}

TEST_F(PublishedFiles, McRaeMatchesTheAuthorsCosines) {
  const auto published = table("norms/mcrae/cos_matrix_brm_IFR_1-200.txt", {});
  ASSERT_EQ(published->rows(), 541);
  ASSERT_EQ(published->columns.size(), 201);
  const Vocabulary norms = load({{"norms", "norms/mcrae/CONCS_FEATS_concstats_brm.txt"}});
  EXPECT_THAT(size_of(norms), testing::FieldsAre(541, 2526, 7257, 75653));
  EXPECT_THAT(notes(), Contains(HasSubstr("left out 2 values")));
  const WordIndex index(norms);
  const auto word = [&](const std::string& name) {
    return &norms.words.at(index.find(name).value_or(-1));
  };
  double worst = 0;
  for (const Column& column : std::span(published->columns).subspan(1))
    for (size_t row = 0; row < published->rows(); ++row)
      worst = std::max(worst,
                       std::abs(cosine(*word(column.name), *word(published->columns[0].text(row))) -
                                published->number(column, row)));
  EXPECT_LE(worst, 0.000501);  // the matrix has three decimals
  EXPECT_NEAR(word_dissimilarity(*word("donkey"), *word("horse")), 0.6945, 5e-5);

  // The workbook lists the two repeated pairs in the other order.
  const Vocabulary workbook = load({{"norms", "norms/mcrae/CONCS_FEATS_concstats_brm.xlsx"}});
  ASSERT_EQ(workbook.words.size(), 541);
  const auto named_values = [](const Vocabulary& source, const Word& entry) {
    std::map<std::string, double> values;
    for (const auto& [feature, value] : entry.features) values[source.features[feature]] = value;
    return values;
  };
  std::vector<std::string> differing;
  for (const Word& entry : workbook.words)
    if (named_values(workbook, entry) != named_values(norms, *word(entry.name)))
      differing.push_back(entry.name);
  EXPECT_THAT(differing, ElementsAre("harpoon", "pen"));
}

// The expected sizes come from reading the files with Python's csv module.
TEST_F(PublishedFiles, OtherNormsLoad) {
  using testing::FieldsAre;
  EXPECT_THAT(size_of(load({{"norms", "norms/cslb/norms.dat"}})),
              FieldsAre(638, 5929, 22663, 146908));
  EXPECT_THAT(notes(), Contains(HasSubstr("left out 4 values")));
  EXPECT_THAT(size_of(load({{"norms", "norms/leuven/animal_exemplar_features_sum.csv"}})),
              FieldsAre(129, 764, 22796, 48085));
  EXPECT_THAT(size_of(load({{"norms", "norms/leuven/artifact_exemplar_features_sum.csv"}})),
              FieldsAre(166, 1295, 33519, 69140));
  const Vocabulary things = load({{"norms", "norms/things/spose_embedding_66d_sorted.txt"},
                                  {"word_names", "norms/things/unique_id.txt"},
                                  {"feature_names", "norms/things/labels_66.txt"}});
  EXPECT_THAT(size_of(things), FieldsAre(1854, 66, 122364, 19044));
  EXPECT_EQ(things.words[0].name, "aardvark");
  EXPECT_EQ(things.features[2], "animal-related");
  EXPECT_NEAR(things.words[0].features[2].value, 2.352855, 1e-6);
}

TEST_F(PublishedFiles, CategoryListsLoad) {
  const Vocabulary stark = load({{"categories", "human/stark-typed/arrays_umlaut.csv"}});
  EXPECT_EQ(stark.words.size(), 160);
  EXPECT_EQ(stark.groups.size(), 24);
  for (const WordSet& group : stark.groups) EXPECT_EQ(group.words.size(), 5);
  EXPECT_EQ(stark.words[find_words(stark, std::vector<Mention>{{"SA\u0308GE"}})[0]].name, "säge");
  EXPECT_EQ(load({{"categories", "norms/cslb/concept.dat"}}).words.size(), 638);
  EXPECT_EQ(load({{"categories", "norms/mcrae/categories.tsv"}}).words.size(), 541);
  EXPECT_EQ(load({{"categories", "norms/things/words.csv"},
                  {"columns.word", "id"},
                  {"columns.categories", Settings::list({"new_category"})}})
                .words.size(),
            1854);
}

TEST_F(PublishedFiles, HumanDataGiveThePublishedMeans) {
  const auto typed = table("human/stark-typed/data_long_anonymous.csv", {});
  ASSERT_EQ(typed->rows(), 4800);
  std::array<Moments, 5> by_position;
  for (size_t row = 0; row < typed->rows(); ++row)
    if (typed->number(typed->require("correct_auto_jaro"), row) == 1 &&
        typed->require("category").text(row) != "Filler")
      by_position.at(typed->number(typed->require("PosOr"), row) - 1)
          .add(typed->number(typed->require("timing.01"), row));
  const std::array<double, 5> expected = {1153, 1227, 1246, 1286, 1319};
  for (size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(by_position[i].mean(), expected[i], 0.5);

  const auto blocked = table("human/blocked-cyclic/exp1_clean.csv", {});
  Moments first_cycle;
  for (size_t row = 0; row < blocked->rows(); ++row)
    if (blocked->require("context").text(row) == "homo" &&
        blocked->require("cycle").text(row) == "1" &&
        blocked->require("item_type").text(row) == "category")
      first_cycle.add(blocked->number(blocked->require("rt"), row));
  EXPECT_NEAR(first_cycle.mean(), 588, 0.5);

  const auto aphasia = table("human/stark-aphasia/data_long_anonymous.csv", {});
  EXPECT_EQ(aphasia->rows(), 19200);
  EXPECT_EQ(aphasia->require("supercategory").text(0), "Möbel");
  EXPECT_THAT(aphasia->require("error").levels, Contains("1;;;;;;ok?"));
}

}  // namespace
}  // namespace deltalab
