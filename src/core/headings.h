// The names that people give to the columns of their tables.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "core/table.h"

namespace deltalab {

// A name in lower case with underscores, so that "Prod Freq" and "prod.freq" are "prod_freq".
std::string plain_name(std::string_view name);

// Whether the label begins with the word, and not with a longer one: "PracList" begins with
// "prac", but "practised" does not.
bool begins_with_word(std::string_view label, std::initializer_list<std::string_view> words);

// The column with the earliest of `names`, each a plain_name, or with its plural; else null.
const Column* first_column(const Table& table, std::initializer_list<std::string_view> names);

// The column that holds the words, going by its name; else null. An "item" that numbers the rows
// is the last choice.
const Column* word_column(const Table& table);
bool names_word_column(std::string_view name);
// The column `given`, or word_column if that is empty. Failing both, an InputError points to `key`.
const Column& require_word_column(const Table& table, const std::string& given,
                                  std::string_view key);
[[noreturn]] void reject_without_words(const Table& table, std::string_view key);

// The column that says which set or category a word is in, going by its name; else null.
const Column* set_column(const Table& table);

// What a column without a heading is called: "column_1" for index 0.
std::string placeholder_name(size_t index);
bool is_unnamed(const Table& table, const Column& column);

// "line 7", or "row 6" of a DataFrame.
std::string row_name(const Table& table, size_t row);

// An InputError if the name of a table's last row is one that a spreadsheet gives to its sums.
void reject_row_of_sums(std::string_view last_name, const SourcePosition& where);

// Whether the cell says that a number is missing: na, NaN, null, None, "." or "-", in any case.
// Among words these may be meant, so only a reader that wants a number asks.
bool means_no_number(std::string_view cell);
// As Table::number, but such a cell is missing.
double number_or_missing(const Table& table, const Column& column, size_t row);
// 1 for TRUE and 0 for FALSE, in any case, as R and pandas write them.
std::optional<double> truth_value(std::string_view cell);

// Whether the column has cells, and at least half of them are numbers.
bool holds_numbers(const Column& column);
bool has_a_number(const Column& column);

}  // namespace deltalab
