// Files of symbols and names. Unlike tlearn's other files, their lines and letter case matter.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "families/tlearn/files/tokens.h"

namespace deltalab::tlearn {

struct Line {
  SourcePosition where;
  std::vector<std::string> words;  // at least one
};

// What lies between spaces, tabs and no-break spaces.
std::vector<std::string> words_of(std::string_view text);

// The lines that are not blank. `source` must be UTF-8.
std::vector<Line> lines_of(const SourceText& source);

}  // namespace deltalab::tlearn
