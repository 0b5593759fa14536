#include "formats/table_reader.h"

#include "base/text.h"

namespace deltalab {

Table read_table(const std::string& name, std::string_view bytes, const TableOptions& /*options*/) {
  const char delimiter =
      bytes.substr(0, bytes.find('\n')).find('\t') == std::string::npos ? ',' : '\t';
  Table table{.name = name, .header_line = 1};
  int line = 0;
  for (std::string& row : split(bytes, '\n')) {
    if (row.ends_with('\r')) row.pop_back();
    std::vector<std::string> cells = split(row, delimiter);
    if (++line == 1) {
      for (const std::string& cell : cells) table.columns.push_back({cell, ColumnType::kText});
    } else if (!row.empty()) {
      cells.resize(table.columns.size());
      for (size_t i = 0; i < cells.size(); ++i) table.columns[i].add_text(cells[i]);
      table.lines.push_back(line);
    }
  }
  return table;
}

}  // namespace deltalab
