#include "formats/row_parser.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

namespace deltalab {
namespace {

// Each row as LINE:CELL|CELL, with "!" after one that is broken.
std::string rows_of(std::string_view text, char delimiter = ',') {
  std::string rows;
  for (RowParser parser(text, delimiter); !parser.at_end();) {
    const SheetRow row = parser.next();
    rows +=
        fmt::format("{}:{}{} ", row.line, fmt::join(row.cells, "|"), parser.broken() ? "!" : "");
  }
  return rows;
}

TEST(RowParser, CountsLinesWithAnyEndingEvenInsideQuotes) {
  EXPECT_EQ(rows_of("a\r\n\"b\r\nc\"\r \nd,"), "1:a 2:b\r\nc 4: 5:d| ");
}

TEST(RowParser, DropsBlanksOutsideQuotesUnlessTheyDelimit) {
  EXPECT_EQ(rows_of(" a b\t, \" \"\"c \" ,d"), "1:a b| \"c |d ");
  EXPECT_EQ(rows_of("\ta\t\t b", '\t'), "1:|a||b ");
  EXPECT_EQ(rows_of("  a   b ", ' '), "1:a|b ");
}

TEST(RowParser, KeepsStrayQuotesOnlyOnARowsFirstLine) {
  EXPECT_EQ(rows_of("12\" ruler,\"a\" b\"\nc"), "1:12\" ruler|a\" b 2:c ");
  EXPECT_EQ(rows_of("a,\"b\nc,\"d\"\ne"), "1:a! ");
  EXPECT_EQ(rows_of("a\nb,\"c"), "1:a 2:b! ");
}

}  // namespace
}  // namespace deltalab
