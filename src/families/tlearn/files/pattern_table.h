// One table in place of a .data and a .teach file. docs/tlearn-symbols.md gives its columns.
#pragma once

#include "core/inputs.h"
#include "families/tlearn/files/code.h"
#include "families/tlearn/files/pattern_files.h"

namespace deltalab::tlearn {

bool has_target_columns(const Table& table);

// All the columns become its labels. Warnings go to `inputs`.
Material read_pattern_table(const Table& table, const Symbols& symbols, Inputs& inputs);

// Appends one pattern, or a sequence, written as numbers or as symbols. Returns how many patterns.
// `cells` are those of one side of the network.
size_t add_cells(const std::vector<std::string>& cells, const Code& code,
                 const SourcePosition& where, std::vector<float>& values);

}  // namespace deltalab::tlearn
