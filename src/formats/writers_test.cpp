// What we write, we read back the same.
#include <gmock/gmock.h>

#include <cmath>

#include "base/random.h"
#include "base/testing.h"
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
