// Columns that only number the rows. R and pandas save one unless told not to, and people add
// their own, under any heading.
#pragma once

#include <cstddef>
#include <string_view>

#include "core/inputs.h"

namespace deltalab {

enum class RowNumbers { kNo, kPerhaps, kYes };

// Row numbers are whole, different in every row, and never missing. Beyond that it takes one of:
//  - a heading that a program gives them, such as X or "Unnamed: 0";
//  - rising or counting, under a heading such as "No." or before the column `labels` (may be null);
//  - counting up by one in at least `sure_rows` rows. In fewer, a real quantity may do so:
//  kPerhaps.
RowNumbers row_numbers_in(const Table& table, const Column& column, const Column* labels,
                          size_t sure_rows = 6);

// Row numbers that a program added and headed, so that no user chose to have them.
bool is_saved_row_index(const Table& table, const Column& column);

// "No.", "row_id", "trial number" and their like.
bool is_numbering_heading(std::string_view name);

// `remedy` says how to overrule the reader, and may be empty.
void note_row_numbers(const Table& table, const Column& column, std::string_view remedy,
                      Inputs& inputs);
void warn_of_possible_row_numbers(const Table& table, const Column& column, std::string_view remedy,
                                  Inputs& inputs);

}  // namespace deltalab
