// Delimited text, or a whole xlsx file. The file "options" may follow: "ENCODING DELIMITER ###",
// with as many marks as the number of the header's line.
#include "core/text.h"
#include "formats/csv_writer.h"
#include "formats/table_reader.h"
#include "harness.h"

namespace deltalab::fuzz {

void try_input(std::string_view input) {
  const FileInputs::Contents files = files_in(input);
  TableOptions options{.section = "data"};
  if (files.contains("options")) {
    std::vector<std::string> words = split(*files.at("options"), ' ');
    words.resize(3);
    options.encoding = words[0];
    options.delimiter = words[1];
    options.header_line = static_cast<int>(words[2].size());
  }
  const Table table = read_table("data.csv", *files.at(""), options);
  for (const Column& column : table.columns)
    require(column.values.size() == table.lines.size(), "every column has a cell in every row");
  csv_file(table);
}

}  // namespace deltalab::fuzz
