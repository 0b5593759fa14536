#include "lexicon/norms.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "lexicon/builder.h"
#include "lexicon/columns.h"

namespace deltalab {
namespace {

std::string quoted(const std::string& name) { return fmt::format("'{}'", name); }

// Reads values, and turns those that are left out into zeros.
class ValueReader {
 public:
  ValueReader(const Table& table, double min_value) : table_(&table), min_value_(min_value) {}

  double read(const Column& column, size_t row) {
    constexpr double kLargest = 1e30;  // so that sums of squares neither overflow nor vanish
    const double value = table_->number(column, row);
    if (std::abs(value) > kLargest)
      reject(table_->position(row), "{} in column '{}' is too large; the limit is {}", value,
             column.name, kLargest);
    if (std::isnan(value)) {
      const SourcePosition where = table_->position(row);
      missing_.add(where.line > 0 ? fmt::format("line {}", where.line) : where.file);
      return 0;
    }
    if (std::abs(value) < 1 / kLargest) return 0;
    if (std::abs(value) >= min_value_) return value;
    ++small_;
    return 0;
  }

  void note(Inputs& inputs) const {
    missing_.note(inputs, table_->name, "took", "missing value", "for 0");
    if (small_ > 0)
      inputs.note(located({table_->name}, fmt::format("left out {} below vocabulary.min_value = {}",
                                                      counted(small_, "value"), min_value_)));
  }

 private:
  const Table* table_;
  double min_value_;
  Incidents missing_;
  size_t small_ = 0;
};

const Column* feature_column(const Table& table, const NormsOptions& options) {
  if (!options.feature_column.empty()) return &table.require(options.feature_column);
  return first_column(table, {"feature", "property", "attribute"});
}

// Null if every feature has the value 1.
const Column* value_column(const Table& table, const NormsOptions& options, const Column& words,
                           const Column& features) {
  if (options.value_column == "none") return nullptr;
  if (!options.value_column.empty()) return &table.require(options.value_column);
  if (const Column* named =
          first_column(table, {"value", "prod_freq", "pf", "production_frequency", "weight"}))
    return named;
  std::vector<std::string> candidates;
  for (const Column& column : table.columns)
    if (&column != &words && &column != &features && !is_unnamed(table, column) &&
        holds_numbers(column))
      candidates.push_back(quoted(column.name));
  if (!candidates.empty())
    reject(
        {table.name, table.header_line},
        "no column is called 'value'; set vocabulary.columns.value to {}, or to \"none\" to give "
        "every feature the value 1",
        listed(candidates, "or", 10));
  return nullptr;
}

// For each row, whether its feature's type is wanted.
std::vector<bool> rows_of_wanted_types(const Table& table, const NormsOptions& options,
                                       Inputs& inputs) {
  std::vector<bool> wanted(table.rows(), true);
  if (options.feature_types.empty() && options.excluded_feature_types.empty()) return wanted;
  const Column* types = options.type_column.empty()
                            ? first_column(table, {"feature_type", "type", "br_label"})
                            : &table.require(options.type_column);
  if (types == nullptr)
    reject({table.name, table.header_line},
           "no column is called 'type'; name the one that holds "
           "the features' types with vocabulary.columns.type");
  std::set<std::string> present;
  for (size_t row = 0; row < table.rows(); ++row)
    if (!types->missing(row)) present.insert(inputs.fold(types->text(row)));
  const auto checked = [&](const std::vector<Mention>& mentions) {
    std::set<std::string> names;
    for (const auto& [name, where] : mentions)
      if (!present.contains(*names.insert(inputs.fold(name)).first))
        reject(where, "no feature in {} has the type '{}'; column '{}' has {}", table.name, name,
               types->name, listed(std::vector(present.begin(), present.end())));
    return names;
  };
  const std::set<std::string> kept = checked(options.feature_types);
  const std::set<std::string> excluded = checked(options.excluded_feature_types);
  for (size_t row = 0; row < table.rows(); ++row) {
    const std::string type = inputs.fold(types->text(row));
    wanted[row] = (kept.empty() || kept.contains(type)) && !excluded.contains(type);
  }
  inputs.note(located(
      {table.name},
      fmt::format("left out {} for the type in column '{}'",
                  counted(std::count(wanted.begin(), wanted.end(), false), "row"), types->name)));
  return wanted;
}

void read_long(const Table& table, const NormsOptions& options, VocabularyBuilder& builder,
               Inputs& inputs) {
  if (options.word_names != nullptr || options.feature_names != nullptr)
    reject({table.name},
           "this table names its own words and features, so leave out "
           "vocabulary.word_names and vocabulary.feature_names");
  const Column& words = require_word_column(table, options.word_column, "vocabulary.columns.word");
  const Column* named = feature_column(table, options);
  const Column& features = named != nullptr ? *named : table.require("feature");
  const Column* values = value_column(table, options, words, features);
  if (values == nullptr && options.value_column.empty())
    inputs.note(
        located({table.name}, "there is no column of values, so every feature has the value 1"));
  const std::vector<bool> wanted = rows_of_wanted_types(table, options, inputs);
  ValueReader reader(table, options.min_value);
  for (size_t row = 0; row < table.rows(); ++row) {
    if (words.missing(row))
      reject(table.position(row), "the column '{}' is empty; every row needs its word", words.name);
    const int word = builder.word(words.text(row), table.position(row));
    if (features.missing(row) && values != nullptr && !values->missing(row))
      reject(table.position(row), "'{}' has a value but no feature in column '{}'", words.text(row),
             features.name);
    if (features.missing(row) || !wanted[row]) continue;
    builder.set(word, builder.feature(features.text(row)),
                values != nullptr ? reader.read(*values, row) : 1);
  }
  reader.note(inputs);
}

// A table of numbers with names for its rows and columns.
struct Matrix {
  std::vector<Mention> row_names;
  std::vector<Mention> column_names;
  std::vector<const Column*> columns;
};

// The names in a file of their own, which may or may not have a heading.
std::vector<Mention> names_from(const Table& names, size_t wanted, const Table& matrix,
                                std::string_view unit) {
  const Column* named = word_column(names);
  const Column& column = named != nullptr ? *named : names.columns.at(0);
  std::vector<Mention> found;
  if (names.rows() + 1 == wanted && named == nullptr)
    found.push_back({column.name, {names.name, names.header_line}});
  for (size_t row = 0; row < names.rows(); ++row)
    found.push_back({column.text(row), names.position(row)});
  if (found.size() != wanted)
    reject({names.name},
           "this file has {} below its first, but {} has {} of numbers; each needs one name",
           counted(names.rows(), "row"), matrix.name, counted(wanted, unit));
  return found;
}

// The column that names the rows: one that is called so, else the first that holds text.
const Column* label_column(const Table& table, const NormsOptions& options, bool transposed) {
  if (!transposed && !options.word_column.empty()) return &table.require(options.word_column);
  if (const Column* named = transposed ? feature_column(table, options) : word_column(table))
    return named;
  for (const Column& column : table.columns)
    if (!holds_numbers(column) && !column.levels.empty()) return &column;
  return nullptr;
}

std::vector<const Column*> number_columns(const Table& table, const Column* labels,
                                          const NormsOptions& options, Inputs& inputs) {
  std::set<const Column*> ignored = {labels};
  for (const Mention& name : options.ignored_columns) ignored.insert(&table.require(name.name));
  std::vector<const Column*> columns;
  Incidents passed_over;
  for (const Column& column : table.columns) {
    if (ignored.contains(&column)) continue;
    const bool numbers_rows = table.header_line > 0 && is_unnamed(table, column);
    if (has_a_number(column) && !numbers_rows && plain_name(column.name) != "id")
      columns.push_back(&column);
    else
      passed_over.add(quoted(column.name));
  }
  if (columns.empty())
    reject({table.name, table.header_line},
           "these are not feature norms, which need a column 'feature' (vocabulary.columns.feature "
           "names another) or a column of numbers for each feature; the columns are {}. For a list "
           "of words and their categories, use vocabulary.categories",
           listed(table.column_names(), "and", 10));
  passed_over.note(inputs, table.name, "left out", "column", "of text, row numbers or nothing");
  return columns;
}

Matrix find_matrix(const Table& table, const NormsOptions& options, bool transposed,
                   Inputs& inputs) {
  const Column* labels = label_column(table, options, transposed);
  Matrix matrix{.columns = number_columns(table, labels, options, inputs)};
  if (const Table* names = transposed ? options.feature_names : options.word_names) {
    matrix.row_names = names_from(*names, table.rows(), table, "row");
  } else if (labels != nullptr) {
    for (size_t row = 0; row < table.rows(); ++row)
      matrix.row_names.push_back({labels->text(row), table.position(row)});
  } else {
    reject({table.name},
           "no column names the rows; give a file with one name a line as vocabulary.{}_names",
           transposed ? "feature" : "word");
  }
  if (const Table* names = transposed ? options.word_names : options.feature_names) {
    matrix.column_names = names_from(*names, matrix.columns.size(), table, "column");
  } else {
    for (const Column* column : matrix.columns)
      matrix.column_names.push_back({column->name, {table.name, table.header_line}});
  }
  std::set<std::string_view> seen;
  for (const auto& [name, where] : matrix.row_names) {
    if (name.empty()) reject(where, "this row has no name");
    if (!seen.insert(name).second)
      reject(where,
             "'{}' has more than one row; if each row is one word and one feature, name the "
             "features' column with vocabulary.columns.feature",
             name);
  }
  const Mention* last = matrix.row_names.empty() ? nullptr : &matrix.row_names.back();
  if (last != nullptr && (last->name == "Total" || last->name == "Sum"))
    reject(last->where,
           "the last row, '{}', looks like the sum of the others; remove it, or move it up if it "
           "is a word",
           last->name);
  return matrix;
}

void read_matrix(const Table& table, const NormsOptions& options, bool transposed,
                 VocabularyBuilder& builder, Inputs& inputs) {
  for (const auto* types : {&options.feature_types, &options.excluded_feature_types})
    if (!types->empty())
      reject(types->front().where, "{} is a matrix, so its features have no types", table.name);
  const Matrix matrix = find_matrix(table, options, transposed, inputs);
  std::vector<int> words;
  std::vector<int> features;
  for (const auto& [name, where] : transposed ? matrix.column_names : matrix.row_names)
    words.push_back(builder.word(name, where));
  for (const Mention& feature : transposed ? matrix.row_names : matrix.column_names)
    features.push_back(builder.feature(feature.name));
  ValueReader reader(table, options.min_value);
  for (size_t column = 0; column < matrix.columns.size(); ++column)
    for (size_t row = 0; row < table.rows(); ++row)
      if (const double value = reader.read(*matrix.columns[column], row); value != 0)
        builder.set(words[transposed ? column : row], features[transposed ? row : column], value);
  reader.note(inputs);
}

std::string layout_of(const Table& table, const NormsOptions& options) {
  if (!options.layout.empty()) return options.layout;
  const Column* features = feature_column(table, options);
  if (features == nullptr) return "wide";
  const auto is_matrix_column = [&](const Column& column) {
    return &column == features || holds_numbers(column);
  };
  const bool names_words = !options.word_column.empty() || word_column(table) != nullptr;
  return !names_words && table.columns.size() > 2 &&
                 std::all_of(table.columns.begin(), table.columns.end(), is_matrix_column)
             ? "transposed"
             : "long";
}

}  // namespace

Vocabulary norms_vocabulary(const Table& table, const NormsOptions& options, Inputs& inputs) {
  if (table.rows() == 0)
    reject({table.name, table.header_line}, "the table has a header but no rows");
  VocabularyBuilder builder(table.name, inputs);
  if (const std::string layout = layout_of(table, options); layout == "long")
    read_long(table, options, builder, inputs);
  else
    read_matrix(table, options, layout == "transposed", builder, inputs);
  return std::move(builder).finish();
}

}  // namespace deltalab
