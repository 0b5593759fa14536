// What we write, we read back the same.
#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "core/random.h"
#include "core/testing.h"
#include "formats/csv_writer.h"
#include "formats/json.h"
#include "formats/table_reader.h"
#include "formats/toml.h"
#include "formats/wire.h"

namespace deltalab {
namespace {

using testing::HasSubstr;

TEST(CsvWriter, FormatsEveryKindOfNumber) {
  Table table;
  table.columns = {
      {"i", ColumnType::kInteger, {0, -7, 9999, 10000, 0x1p53, kMissing}},
      {"r", ColumnType::kReal, {0.1, 1.0 / 3, -2e-9, 1e20, 0.12345678, kMissing}},
      {"f", ColumnType::kReal, {0, -1.5, 9.99996, -0.00001, 12345.00005001, 2e9}, {}, 4}};
  EXPECT_EQ(csv_file(table).bytes,
            "i,r,f\n0,0.1,0.0000\n-7,0.3333333,-1.5000\n9999,-2e-09,10.0000\n10000,1e+20,0.0000\n"
            "9007199254740992,0.12345678,12345.0001\n,,2e+09\n");
}

TEST(CsvWriter, FixedDecimalsAgreeWithPrintf) {
  Random random({1});
  for (const int decimals : {2, 4, 6}) {
    Table table{.columns = {{"x", ColumnType::kReal, {}, {}, decimals}}};
    std::string expected;
    for (int row = 0; row < 5000; ++row) {
      table.columns[0].values.push_back(std::exp(20 * random.uniform() - 10));
      expected += fmt::format("{:.{}f}\n", table.columns[0].values.back(), decimals);
    }
    EXPECT_TRUE(csv_rows(table).bytes == expected) << decimals;
  }
}

TEST(CsvWriter, GuardsFormulasAndTheReaderUndoesIt) {
  Table table;
  for (const char* word : {"=1+1", "@x", "-ing", "'=2", "'tis", "x,y", "a;b", "12\" ruler", "-5",
                           "a word of more than sixteen bytes, for the long path"})
    table.add_row().text("word", word).integer("n", 1);
  const CsvText csv = csv_file(table);
  EXPECT_THAT(csv.bytes, HasSubstr("'=1+1,1\n'@x,1\n'-ing,1\n''=2,1\n'tis,1\n\"x,y\",1\n"));
  EXPECT_EQ(csv.guarded_example, "=1+1");
  const Table read = read_table("t.csv", csv.bytes, {});
  for (size_t row = 0; row < table.rows(); ++row)
    EXPECT_EQ(read.columns[0].text(row), table.columns[0].text(row));
  EXPECT_THAT(csv_file(table, true).bytes, HasSubstr("\n=1+1,1\n"));
}

TEST(Toml, KeepsOrderAndLinesAndSurvivesJson) {
  Settings settings = parse_toml("z = 1.0\n[b]\n\"x.y\" = ['é\"', 2]\na = true\n[a]\n", "e.toml");
  EXPECT_EQ(settings.to_toml(), R"({ z = 1, b = { "x.y" = ["é\"", 2], a = true }, a = {  } })");
  EXPECT_EQ(settings.find("b.a")->where.line, 4);
  settings.set("frame", std::make_shared<const Table>(table_of("norms", "word,n\ncat,\n,2")));
  const Settings read = parse_json(to_json(settings), "run.json");
  EXPECT_EQ(to_json(read), to_json(settings));
  EXPECT_TRUE(read.entry("z")->is(Settings::Kind::kReal));
  EXPECT_EQ(csv_file(*read.entry("frame")->table).bytes, "word,n\ncat,\n,2\n");
}

// Text made of the pieces that delimit, quote or escape something in one of our formats.
std::string awkward_text(Random& random) {
  constexpr std::array kPieces{"a", "é", ",", ";", "\t", "\n", "\"", "'", "\\", "=", ".",
                               "#", " ", "[", "]", "{",  "}",  ":",  "-", "1",  "$"};
  std::string text;
  for (uint32_t left = random.below(6); left > 0; --left)
    text += kPieces[random.below(kPieces.size())];
  return text;
}

Settings random_tree(Random& random, int depth) {
  switch (random.below(depth == 0 ? 4 : 6)) {
    case 0:
      return random.below(2) == 1;
    case 1:
      return int64_t{random.bits()} - int64_t{random.bits()};
    case 2:
      return (random.uniform() - 0.5) * std::pow(10.0, 5.0 - random.below(300));
    case 3:
      return awkward_text(random);
    default:
      break;
  }
  Settings parent = random.below(2) == 0 ? Settings::list() : Settings::section();
  for (uint32_t left = random.below(5); left > 0; --left) {
    const Settings item = random_tree(random, depth - 1);
    if (parent.is(Settings::Kind::kList))
      parent.items.push_back(item);
    else
      parent.set_entry(awkward_text(random), item);
  }
  return parent;
}

TEST(RoundTrip, AnySettingsSurviveTomlAndJson) {
  Random random({2});
  for (int round = 0; round < 500; ++round) {
    const Settings tree = random_tree(random, 4);
    ASSERT_EQ(parse_value(tree.to_toml(), {}).to_toml(), tree.to_toml());
    ASSERT_EQ(parse_json(to_json(tree), "run.json").to_toml(), tree.to_toml());
  }
}

TEST(RoundTrip, AnyWordsSurviveCsv) {
  Random random({3});
  for (int round = 0; round < 200; ++round) {
    Table table;
    // The reader trims cells and reads numbers, so each word ends in a letter and starts unblank.
    const auto word = [&] { return "x='-@"[random.below(5)] + awkward_text(random) + "z"; };
    for (uint32_t left = 1 + random.below(5); left > 0; --left)
      table.add_row().text("word", word()).text("set", word());
    const std::string written = csv_file(table).bytes;
    const Table read = read_table("t.csv", written, {});
    ASSERT_EQ(csv_file(read, true).bytes, csv_file(table, true).bytes) << written;
  }
}

TEST(Wire, IsLosslessAndNoticesAnyDamage) {
  ChunkResult chunk{.tables = {table_of("trials", "word\ncat\ndog")}};
  chunk.tables[0].columns.push_back({"boosts", ColumnType::kReal, {0.1, kMissing}, {}, 4});
  for (const double value : {0.1, 0.7}) chunk.tally.cells("x", 2)[1].add(value);
  const std::string bytes = encode_chunk(chunk);
  const ChunkResult read = decode_chunk(bytes, "shard");
  EXPECT_EQ(csv_file(read.tables.at(0)).bytes, "word,boosts\ncat,0.1000\ndog,\n");
  EXPECT_EQ(read.tally.at("x", 1).variance(), chunk.tally.at("x", 1).variance());
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string flipped = bytes;
    flipped[at] ^= 1;
    EXPECT_THROW(decode_chunk(flipped, "shard"), InputError);
    EXPECT_THROW(decode_chunk(bytes.substr(0, at), "shard"), InputError);
  }
}

}  // namespace
}  // namespace deltalab
