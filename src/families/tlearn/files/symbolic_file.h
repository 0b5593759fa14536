// A .data or .teach file that starts with `symbolic`. A line is a pattern, or where a pattern is
// one symbol, a sequence of them.
#pragma once

#include <string_view>

#include "families/tlearn/files/code.h"
#include "families/tlearn/files/pattern_files.h"

namespace deltalab::tlearn {

// Whether the first word is `symbolic`.
bool is_symbolic(const SourceText& source);

// All its targets are don't-cares. If it has sequences, the label "sequence" spells each.
// Sources must be UTF-8.
Material parse_symbolic_data(const SourceText& source, const Symbols& symbols);

void parse_symbolic_teach(const SourceText& source, const std::string& data_name, const Code& code,
                          Material& material);

}  // namespace deltalab::tlearn
