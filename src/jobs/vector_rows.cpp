#include "jobs/vector_rows.h"

#include <algorithm>
#include <cmath>

#include "core/headings.h"
#include "core/lists.h"
#include "core/row_numbers.h"
#include "core/text.h"
#include "core/word_vectors.h"
#include "families/tlearn/files/lines.h"
#include "families/tlearn/files/pattern_files.h"

namespace deltalab {
namespace {

using tlearn::Line;

bool is_numeral(const std::string& word) { return parse_number(word).has_value(); }

// The cluster program of tlearn's day allowed a name after the numbers.
bool holds_plain_vectors(const Line& first) {
  return is_numeral(first.words[0]) &&
         std::all_of(first.words.begin(), first.words.end() - 1, is_numeral);
}

VectorRows rows_of_numbers(std::span<const Line> lines) {
  const bool has_names = !is_numeral(lines[0].words.back());
  VectorRows rows;
  for (const Line& line : lines) {
    if (line.words.size() != lines[0].words.size())
      reject(line.where, "this line has {}, but line {} has {}",
             counted(line.words.size(), "value"), lines[0].where.line, lines[0].words.size());
    const auto numbers = std::span(line.words).first(line.words.size() - (has_names ? 1 : 0));
    rows.points.push_back(mapped(numbers, [&](const std::string& word) -> double {
      return tlearn::real_number(word, "a value", line.where);
    }));
    if (has_names) rows.names.push_back(line.words.back());
  }
  return rows;
}

// Without the network, the width is what the count leaves to each pattern.
VectorRows rows_of_patterns(const tlearn::SourceText& source) {
  tlearn::Tokens tokens(source);
  tokens.expect("distributed", "at the start of a file of vectors");
  tokens.pass_over_trailing_commas();
  const SourcePosition where = tokens.position();
  const size_t count = tokens.take_integer("the number of patterns", 1, tlearn::kMostPatterns);
  const size_t values = tokens.count_left();
  if (values == 0 || values % count != 0)
    reject(where, "this announces {}, but {} cannot be shared evenly among them",
           counted(count, "pattern"), counted(values, "value"));
  VectorRows rows{std::vector(count, std::vector<double>(values / count))};
  for (std::vector<double>& point : rows.points)
    for (double& value : point) value = tokens.take_real("a value");
  return rows;
}

const Column* names_column(const Table& table) {
  if (const Column* named = tlearn::item_column(table)) return named;
  for (const Column& column : table.columns)
    if (!holds_numbers(column)) return &column;
  return nullptr;
}

bool is_dimension(const Table& table, const Column& column, const Column* names, Inputs& inputs) {
  if (&column == names || !holds_numbers(column)) return false;
  const bool is_label =
      is_one_of(plain_name(column.name), {"participant", "trial", "sweep", "position", "sequence",
                                          "repeats", "kind", "target", "response"});
  if (is_label || row_numbers_in(table, column, names) == RowNumbers::kYes) {
    inputs.note({table.name}, "the column '{}' is taken for a label, and left out of the vectors",
                column.name);
    return false;
  }
  return true;
}

VectorRows rows_of_table(const Table& table, const Column* names,
                         const std::vector<const Column*>& dimensions) {
  if (dimensions.empty() || table.rows() == 0)
    reject({table.name, table.header_line}, "there are no columns of numbers here");
  VectorRows rows;
  for (size_t row = 0; row < table.rows(); ++row) {
    if (names != nullptr && names->missing(row))
      reject(table.position(row), "this vector has no name");
    if (names != nullptr) rows.names.push_back(names->text(row));
    rows.points.push_back(mapped(dimensions, [&](const Column* column) {
      const double value = table.number(*column, row);
      if (std::isnan(value) || std::abs(value) > 1e38)
        reject(table.position(row), "the value in column '{}' is missing or too large",
               column->name);
      return value;
    }));
  }
  return rows;
}

VectorRows rows_of_spreadsheet(const Table& table, Inputs& inputs) {
  if (table.find("node") != nullptr && table.find("activation") != nullptr)
    reject(
        {table.name, table.header_line},
        "this table has a row for each node, and vectors need a column for each. The run's report "
        "has its cluster tree, and `deltalab tlearn -P --labels` prints such a table");
  const Column* names = names_column(table);
  std::vector<const Column*> dimensions;
  for (const Column& column : table.columns)
    if (is_dimension(table, column, names, inputs)) dimensions.push_back(&column);
  VectorRows rows = rows_of_table(table, names, dimensions);
  if (names != nullptr) reject_row_of_sums(rows.names.back(), table.position(table.rows() - 1));
  if (!is_unnamed(table, *dimensions[0])) rows.columns = mapped(dimensions, &Column::name);
  return rows;
}

}  // namespace

VectorRows read_vector_rows(const Settings& file, const TableOptions& options,
                            const std::vector<std::string>& wanted, Inputs& inputs) {
  const auto request = [&] { return WantedWords{wanted, wanted.empty() ? kMostClustered : 0}; };
  if (const auto vectors = inputs.word_vectors(file, options, request)) {
    if (wanted.empty() && !vectors->is_whole)
      reject({file.text}, "this has {}, and at most {} can be clustered; choose some with --items",
             counted(vectors->names.size(), "word"), kMostClustered);
    const std::vector<Column>& columns = vectors->table.columns;
    if (vectors->table.rows() == 0) reject({file.text}, "this has none of {}", listed(wanted));
    return rows_of_table(
        vectors->table, columns.data(),
        mapped(std::span(columns).subspan(1), [](const Column& column) { return &column; }));
  }
  if (!tlearn::is_spreadsheet(file) && options.header_line == 0 && options.delimiter.empty()) {
    const std::string text = inputs.text(file, options);
    const std::vector<Line> lines = tlearn::lines_of({file.text, text});
    if (!lines.empty() &&
        is_one_of(lower_case(lines[0].words[0]), {"distributed", "localist", "symbolic"}))
      return rows_of_patterns({file.text, text});
    if (!lines.empty() && holds_plain_vectors(lines[0])) return rows_of_numbers(lines);
  }
  return rows_of_spreadsheet(*inputs.table(file, options), inputs);
}

}  // namespace deltalab
