// Choosing patterns, or other rows, by their labels: `only = { kind = "regular", stage = "1-2" }`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/settings.h"
#include "families/tlearn/files/pattern_files.h"

namespace deltalab::tlearn {

// Gives the column of a name that a user wrote at some place.
using ColumnFinder = std::function<Column(const std::string&, const SourcePosition&)>;

// The rows that have, in every column that `wanted` names, one of the values that it gives. Text
// such as "1-20" is also a range of numbers. A value that no row has is an InputError.
std::vector<size_t> matching_rows(size_t rows, const Settings& wanted, const ColumnFinder& column);

// One of the material's labels; or "pattern", its number; or "position" in its sequence, or that
// one's "length". Any other name is an InputError that lists these and `others`.
Column label_column(const Material& material, const std::string& name, const SourcePosition& where,
                    std::vector<std::string> others = {});

// The patterns that `only` matches, which must be whole sequences.
Material matching_patterns(const Material& material, const Settings& only);

// Each pattern as often as its label "repeats" says. The repeats are spread over the pass: first
// all patterns, then those that come at least twice, and so on.
Material with_repeats(Material material);

}  // namespace deltalab::tlearn
