#include "families/naming/trial_columns.h"

#include <algorithm>

namespace deltalab::naming {

Column& TrialColumns::column(std::string_view name, ColumnType type) {
  auto found = std::find_if(columns_.begin(), columns_.end(),
                            [&](const Column& column) { return column.name == name; });
  if (found == columns_.end()) {
    found = columns_.insert(columns_.end(), Column{std::string(name), type});
    found->values.reserve(expected_rows_);
  }
  if ((found->type == ColumnType::kText) != (type == ColumnType::kText))
    reject({}, "the column '{}' holds numbers in one phase and text in another; rename one", name);
  if (type == ColumnType::kReal) found->type = type;
  found->values.resize(rows_, kMissing);
  return *found;
}

Table TrialColumns::take_table() {
  Table table{.name = "trials"};
  for (Column& column : columns_) {
    column.values.resize(rows_, kMissing);
    table.columns.push_back(std::move(column));
  }
  return table;
}

double level_code(Column& column, std::string_view text) {
  const size_t code =
      std::find(column.levels.begin(), column.levels.end(), text) - column.levels.begin();
  if (code == column.levels.size()) column.levels.emplace_back(text);
  return code;
}

}  // namespace deltalab::naming
