// The names that people give to the columns of their tables.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "base/table.h"

namespace deltalab {

// A name in lower case with underscores, so that "Prod Freq" and "prod.freq" are "prod_freq".
std::string plain_name(std::string_view name);

// The column with the earliest of `names`, each a plain_name, or with its plural; else null.
const Column* first_column(const Table& table, std::initializer_list<std::string_view> names);

// The column that holds the words, going by its name; else null.
const Column* word_column(const Table& table);
bool names_word_column(std::string_view name);
// The column `given`, or word_column if that is empty. Failing both, an InputError points to `key`.
const Column& require_word_column(const Table& table, const std::string& given,
                                  std::string_view key);

// The column that says which set or category a word is in, going by its name; else null.
const Column* set_column(const Table& table);

// What a column without a heading is called: "column_1" for index 0.
std::string placeholder_name(size_t index);
bool is_unnamed(const Table& table, const Column& column);

// Whether the column has cells, and at least half of them are numbers.
bool holds_numbers(const Column& column);
bool has_a_number(const Column& column);

}  // namespace deltalab
