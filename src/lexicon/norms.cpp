#include "lexicon/norms.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_set>

#include "core/headings.h"
#include "core/row_numbers.h"
#include "lexicon/builder.h"
#include "lexicon/matrix.h"

namespace deltalab {
namespace {

std::string quoted(const std::string& name) { return fmt::format("'{}'", name); }

Repeats repeats_of(const NormsOptions& options) {
  if (options.repeats == "sum") return Repeats::kSum;
  return options.repeats == "mean" ? Repeats::kMean : Repeats::kFirst;
}

// Reads values, and keeps count of the missing ones.
class ValueReader {
 public:
  explicit ValueReader(const Table& table) : table_(&table) {}

  std::optional<double> read(const Column& column, size_t row) {
    constexpr double kLargest = 1e30;  // so that sums of squares neither overflow nor vanish
    const std::optional<double> truth =
        column.type == ColumnType::kText ? truth_value(column.text(row)) : std::nullopt;
    const double value = truth ? *truth : number_or_missing(*table_, column, row);
    if (std::abs(value) > kLargest)
      reject(table_->position(row), "{} in column '{}' is too large; the limit is {}", value,
             column.name, kLargest);
    if (!std::isnan(value)) return std::abs(value) < 1 / kLargest ? 0 : value;
    missing_.add(row_name(*table_, row));
    return {};
  }

  void note(Inputs& inputs) const {
    missing_.note(inputs, table_->name, "took", "missing value", "for 0");
  }

 private:
  const Table* table_;
  Incidents missing_;
};

// Null if every feature has the value 1.
const Column* value_column(const Table& table, const NormsOptions& options, const Column& words,
                           const Column& features, Inputs& inputs) {
  if (options.value_column == "none") return nullptr;
  if (!options.value_column.empty()) return &table.require(options.value_column);
  if (const Column* named =
          first_column(table, {"value", "prod_freq", "pf", "production_frequency", "weight"}))
    return named;
  std::vector<std::string> candidates;
  for (const Column& column : table.columns) {
    if (&column == &words || &column == &features || is_unnamed(table, column)) continue;
    if (row_numbers_in(table, column, &words) == RowNumbers::kYes)
      note_row_numbers(table, column, "if they are the values, set vocabulary.columns.value",
                       inputs);
    else if (holds_numbers(column))
      candidates.push_back(quoted(column.name));
  }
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
  inputs.note({table.name}, "left out {} for the type in column '{}'",
              counted(std::count(wanted.begin(), wanted.end(), false), "row"), types->name);
  return wanted;
}

void read_long(const Table& table, const NormsOptions& options, VocabularyBuilder& builder,
               Inputs& inputs) {
  if (options.word_names != nullptr || options.feature_names != nullptr)
    reject({table.name},
           "this table names its own words and features, so leave out "
           "vocabulary.word_names and vocabulary.feature_names");
  if (!options.kept_columns.empty())
    reject(options.kept_columns[0].where,
           "vocabulary.columns.keep is for a matrix, and {} has a row for each word and feature",
           table.name);
  const Column& words = require_word_column(table, options.word_column, "vocabulary.columns.word");
  const Column* named = feature_column(table, options);
  const Column& features = named != nullptr ? *named : table.require("feature");
  const Column* values = value_column(table, options, words, features, inputs);
  if (values == nullptr && options.value_column.empty())
    inputs.note({table.name}, "there is no column of values, so every feature has the value 1");
  const std::vector<bool> wanted = rows_of_wanted_types(table, options, inputs);
  ValueReader reader(table);
  for (size_t row = 0; row < table.rows(); ++row) {
    if (words.missing(row))
      reject(table.position(row), "the column '{}' is empty; every row needs its word", words.name);
    const int word = builder.word(words.text(row), table.position(row));
    if (features.missing(row) && values != nullptr && !values->missing(row))
      reject(table.position(row), "'{}' has a value but no feature in column '{}'", words.text(row),
             features.name);
    if (features.missing(row) || !wanted[row]) continue;
    const int feature = builder.feature(features.text(row));
    const std::optional<double> value = values != nullptr ? reader.read(*values, row) : 1;
    if (value || repeats_of(options) == Repeats::kFirst)
      builder.set(word, feature, value.value_or(0));
  }
  reader.note(inputs);
}

// The matrix's rows that are read: all, or the first of each name.
std::vector<size_t> rows_to_read(const Matrix& matrix, const NormsOptions& options,
                                 const std::string& file, Inputs& inputs) {
  std::vector<size_t> rows;
  std::unordered_set<std::string_view> seen;
  Incidents left_out;
  for (size_t row = 0; row < matrix.row_names.size(); ++row) {
    const auto& [name, where] = matrix.row_names[row];
    if (name.empty()) reject(where, "this row has no name");
    if (seen.insert(name).second || repeats_of(options) != Repeats::kFirst)
      rows.push_back(row);
    else if (options.repeats.empty())
      reject(where,
             "'{}' has more than one row; set vocabulary.repeats to \"first\", \"sum\" or "
             "\"mean\". Or, if each row is one word and one feature, name the features' column "
             "with vocabulary.columns.feature",
             name);
    else
      left_out.add(quoted(name));
  }
  left_out.note(inputs, file, "left out", "row",
                "whose name an earlier row has (vocabulary.repeats can take the sum or mean)");
  return rows;
}

void read_matrix(const Table& table, const Matrix& matrix, const NormsOptions& options,
                 VocabularyBuilder& builder, Inputs& inputs) {
  for (const auto* types : {&options.feature_types, &options.excluded_feature_types})
    if (!types->empty())
      reject(types->front().where, "{} is a matrix, so its features have no types", table.name);
  const std::vector<size_t> rows = rows_to_read(matrix, options, table.name, inputs);
  const bool transposed = matrix.is_transposed;
  std::vector<int> words;
  std::vector<int> features;
  for (const auto& [name, where] : transposed ? matrix.column_names : matrix.row_names)
    words.push_back(builder.word(name, where));
  for (const Mention& feature : transposed ? matrix.row_names : matrix.column_names)
    features.push_back(builder.feature(feature.name));
  const bool zeros_count = repeats_of(options) == Repeats::kMean;
  ValueReader reader(table);
  for (const size_t row : rows) {
    for (size_t column = 0; column < matrix.columns.size(); ++column) {
      const std::optional<double> value = reader.read(*matrix.columns[column], row);
      if (value && (*value != 0 || zeros_count))
        builder.set(words[transposed ? column : row], features[transposed ? row : column], *value);
    }
  }
  reader.note(inputs);
}

bool is_long(const Table& table, const NormsOptions& options) {
  if (!options.layout.empty()) return options.layout == "long";
  const Column* features = feature_column(table, options);
  if (features == nullptr) return false;
  const auto is_matrix_column = [&](const Column& column) {
    return &column == features || holds_numbers(column);
  };
  const bool names_words = !options.word_column.empty() || word_column(table) != nullptr;
  return names_words || table.columns.size() <= 2 ||
         !std::all_of(table.columns.begin(), table.columns.end(), is_matrix_column);
}

}  // namespace

Vocabulary norms_vocabulary(const Table& table, const NormsOptions& options, Inputs& inputs) {
  if (table.rows() == 0)
    reject({table.name, table.header_line}, "the table has a header but no rows");
  VocabularyBuilder builder(table.name, inputs, repeats_of(options), options.min_value);
  if (is_long(table, options)) {
    read_long(table, options, builder, inputs);
  } else {
    read_matrix(table, find_matrix(table, options, inputs), options, builder, inputs);
    if (!options.value_column.empty())
      inputs.warn({table.name},
                  "vocabulary.columns.value has no effect, because this is a "
                  "matrix, all of whose columns hold values");
  }
  return std::move(builder).finish();
}

Vocabulary vectors_vocabulary(const Table& table, const NormsOptions& options, Inputs& inputs) {
  NormsOptions settled = options;
  if (settled.repeats.empty()) settled.repeats = "first";  // published files are not ours to mend
  VocabularyBuilder builder(table.name, inputs, repeats_of(options), options.min_value);
  read_matrix(table, vectors_matrix(table, options, inputs), settled, builder, inputs);
  return std::move(builder).finish();
}

}  // namespace deltalab
