#include "lexicon/matrix.h"

#include <algorithm>
#include <set>

#include "core/headings.h"
#include "core/row_numbers.h"
#include "core/text.h"
#include "lexicon/name_files.h"

namespace deltalab {
namespace {

std::set<const Column*> columns_called(const Table& table, std::span<const Mention> names) {
  std::set<const Column*> columns;
  for (const Mention& name : names) columns.insert(&table.require(name.name));
  return columns;
}

bool holds_truth_values(const Column& column) {
  const auto is_truth = [](const std::string& cell) { return truth_value(cell).has_value(); };
  return !column.levels.empty() &&
         std::all_of(column.levels.begin(), column.levels.end(), is_truth);
}

// The column that names the rows: one that is called so, else the first that holds text.
const Column* label_column(const Table& table, const NormsOptions& options, bool transposed) {
  if (!transposed && !options.word_column.empty()) return &table.require(options.word_column);
  if (const Column* named = transposed ? feature_column(table, options) : word_column(table))
    return named;
  for (const Column& column : table.columns)
    if (!holds_numbers(column) && !column.levels.empty() && !holds_truth_values(column))
      return &column;
  return nullptr;
}

// Whether the column stays in the matrix. What is decided, or in doubt, is told to the user.
bool is_no_numbering(const Table& table, const Column& column, const Column* labels,
                     Inputs& inputs) {
  const bool is_leading_number =
      labels != nullptr && &column < labels && is_numbering_heading(column.name);
  const RowNumbers verdict = (table.header_line > 0 && is_unnamed(table, column)) ||
                                     plain_name(column.name) == "id" || is_leading_number
                                 ? RowNumbers::kYes
                                 : row_numbers_in(table, column, labels);
  if (verdict == RowNumbers::kYes)
    note_row_numbers(table, column,
                     fmt::format(R"(vocabulary.columns.keep = ["{}"] keeps it)", column.name),
                     inputs);
  if (verdict == RowNumbers::kPerhaps)
    warn_of_possible_row_numbers(
        table, column, "list it in vocabulary.columns.ignore or in vocabulary.columns.keep",
        inputs);
  return verdict != RowNumbers::kYes;
}

std::vector<const Column*> number_columns(const Table& table, const Column* labels,
                                          const NormsOptions& options, Inputs& inputs) {
  const std::set<const Column*> ignored = columns_called(table, options.ignored_columns);
  const std::set<const Column*> kept = columns_called(table, options.kept_columns);
  std::vector<const Column*> columns;
  std::vector<const Column*> truths;
  Incidents of_text;
  Incidents of_truths;
  for (const Column& column : table.columns) {
    if (&column == labels || ignored.contains(&column)) continue;
    if (kept.contains(&column) || has_a_number(column)) {
      if (kept.contains(&column) || is_no_numbering(table, column, labels, inputs))
        columns.push_back(&column);
    } else if (holds_truth_values(column)) {
      truths.push_back(&column);
      of_truths.add(fmt::format("'{}'", column.name));
    } else {
      of_text.add(fmt::format("'{}'", column.name));
    }
  }
  // Beside numbers, TRUE and FALSE are as likely to say something about the word's use.
  if (columns.empty())
    columns = truths;
  else
    of_truths.note(inputs, table.name, "left out", "column",
                   "of TRUE and FALSE (vocabulary.columns.keep makes them 1 and 0)");
  if (columns.empty())
    reject({table.name, table.header_line},
           "these are not feature norms, which need a column 'feature' (vocabulary.columns.feature "
           "names another) or a column of numbers for each feature; the columns are {}. For a list "
           "of words and their categories, use vocabulary.categories",
           listed(table.column_names(), "and", 10));
  of_text.note(inputs, table.name, "left out", "column", "of text or nothing");
  return columns;
}

void warn_of_category_codes(const Table& table, std::span<const Column* const> features,
                            const NormsOptions& options, Inputs& inputs) {
  const Column* codes = set_column(table);
  if (std::count(features.begin(), features.end(), codes) == 0 ||
      columns_called(table, options.kept_columns).contains(codes))
    return;
  // A feature that is present or absent has only 0 and 1.
  for (size_t row = 0; row < table.rows(); ++row)
    if (parse_number(codes->text(row)) > 1) {
      inputs.warn({table.name},
                  "took the column '{}' for a feature, though its numbers may be "
                  "codes; list it in vocabulary.columns.ignore or in "
                  "vocabulary.columns.keep",
                  codes->name);
      return;
    }
}

// Not V1, V2, ... or 0, 1, ..., as programs head a matrix that has no names.
bool are_headed_by_words(std::span<const Column* const> columns) {
  const auto is_numbered = [](const Column* column) {
    return column->name.back() >= '0' && column->name.back() <= '9';
  };
  return !std::all_of(columns.begin(), columns.end(), is_numbered);
}

std::vector<Mention> row_names(const Table& table, const Column* labels, const Table* names,
                               Inputs& inputs) {
  if (names != nullptr) return names_from(*names, table.rows(), table, "row", inputs);
  std::vector<Mention> found;
  found.reserve(table.rows());
  for (size_t row = 0; row < table.rows(); ++row)
    found.push_back({labels != nullptr ? labels->text(row) : fmt::format("row_{}", row + 1),
                     table.position(row)});
  return found;
}

std::vector<Mention> column_names(const Table& table, std::span<const Column* const> columns,
                                  const Table* names, Inputs& inputs) {
  if (names != nullptr) return names_from(*names, columns.size(), table, "column", inputs);
  return mapped(columns, [&](const Column* column) -> Mention {
    return {column->name, {table.name, table.header_line}};
  });
}

}  // namespace

const Column* feature_column(const Table& table, const NormsOptions& options) {
  if (!options.feature_column.empty()) return &table.require(options.feature_column);
  return first_column(table, {"feature", "property", "attribute"});
}

Matrix find_matrix(const Table& table, const NormsOptions& options, Inputs& inputs) {
  bool transposed = options.layout.empty() ? feature_column(table, options) != nullptr
                                           : options.layout == "transposed";
  const Column* labels = label_column(table, options, transposed);
  const std::vector<const Column*> columns = number_columns(table, labels, options, inputs);
  if (!transposed && labels != nullptr) warn_of_category_codes(table, columns, options, inputs);
  if (!transposed && labels == nullptr && options.word_names == nullptr) {
    if (!options.layout.empty() || !are_headed_by_words(columns))
      reject({table.name},
             "no column names the rows; give a file with one name a line as vocabulary.word_names");
    inputs.note({table.name},
                "no column names the rows, so each column is read as a word; if the rows "
                "are the words, name them with vocabulary.word_names");
    transposed = true;
  }
  Matrix matrix{
      transposed, columns,
      row_names(table, labels, (transposed ? options.feature_names : options.word_names).get(),
                inputs),
      column_names(table, columns, (transposed ? options.word_names : options.feature_names).get(),
                   inputs)};
  reject_row_of_sums(matrix.row_names.back().name, matrix.row_names.back().where);
  return matrix;
}

Matrix vectors_matrix(const Table& table, const NormsOptions& options, Inputs& inputs) {
  const std::set<const Column*> ignored = columns_called(table, options.ignored_columns);
  Matrix matrix{.row_names = row_names(table, table.columns.data(), nullptr, inputs)};
  for (const Column& column : std::span(table.columns).subspan(1))
    if (!ignored.contains(&column)) matrix.columns.push_back(&column);
  matrix.column_names = column_names(table, matrix.columns, options.feature_names.get(), inputs);
  return matrix;
}

}  // namespace deltalab
