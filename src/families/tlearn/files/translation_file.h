// The translation file: a table of symbols (`b 1 1 0 0`), or `MAPPINGS:` and several named tables.
// docs/tlearn-symbols.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "backprop/graph.h"
#include "families/tlearn/files/code.h"
#include "families/tlearn/files/tokens.h"

namespace deltalab::tlearn {

// `source` must be UTF-8. Likely mistakes are added to `warnings`.
Symbols parse_translation(const SourceText& source, const backprop::Graph& graph,
                          std::vector<std::string>& warnings);

// For a project without a translation file. `option` is the key or flag that would name one.
Symbols no_symbols(const backprop::Graph& graph, std::string_view option);

}  // namespace deltalab::tlearn
