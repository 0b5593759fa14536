// The .data, .teach and .reset files.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "backprop/engine.h"
#include "families/tlearn/files/tokens.h"

namespace deltalab::tlearn {

inline constexpr size_t kMostPatterns = 10'000'000;
// Patterns times inputs, and patterns times outputs.
inline constexpr size_t kMostPatternValues = 100'000'000;

// `path` with `ending` (".teach") in place of any ending of a tlearn file that it has.
std::string project_file(std::string path, std::string_view ending);

// An InputError at `where` if there is no file `name`, and the likely reason can be told: an ending
// that a text editor added, or a pasted dash.
void refuse_misnamed(const std::string& name, const SourcePosition& where,
                     const std::function<bool(const std::string&)>& exists);

struct PatternFiles {
  SourceText data;
  std::optional<SourceText> teach;  // without it, every target is a don't-care
  std::optional<SourceText> reset;
};

// What a network is shown.
struct Material {
  backprop::Patterns patterns;
  std::vector<uint8_t> resets;        // for each position: whether nodes are zeroed just before it
  std::vector<std::string> warnings;  // of likely mistakes that tlearn lets pass
};

// A .teach file with too few patterns is accepted only `in_sequence`, when its last row stays in
// force, as in tlearn. That and the like are added to `notes`.
Material parse_material(const PatternFiles& files, const backprop::Graph& graph, bool in_sequence,
                        std::vector<std::string>& notes);

}  // namespace deltalab::tlearn
