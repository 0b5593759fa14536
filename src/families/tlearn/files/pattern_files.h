// The .data, .teach and .reset files.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "backprop/engine.h"
#include "core/settings.h"
#include "core/table.h"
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

// Whether it is a DataFrame, or a file with the ending of a table.
bool is_spreadsheet(const Settings& file);

// The column that names a table's patterns; null if there is none.
const Column* item_column(const Table& table);

// What a network is shown.
struct Material {
  backprop::Patterns patterns;
  std::vector<uint8_t> resets;        // for each position: whether nodes are zeroed just before it
  std::vector<std::string> warnings;  // of likely mistakes that tlearn lets pass

  // What only symbols and tables can say. Each may be empty.
  std::vector<uint32_t> sequences;  // of each pattern: a number that changes where one begins
  Table labels;                     // a row a pattern
  std::vector<std::string> input_names, output_names;

  std::vector<uint32_t> origins;  // each pattern's place in its file; empty if all are in place

  size_t origin(size_t pattern) const { return origins.empty() ? pattern : origins[pattern]; }
  std::span<const float> inputs_of(size_t pattern) const { return row(patterns.inputs, pattern); }
  std::span<const float> targets_of(size_t pattern) const { return row(patterns.targets, pattern); }
  bool begins_sequence(size_t pattern) const {
    return !sequences.empty() && (pattern == 0 || sequences[pattern] != sequences[pattern - 1]);
  }

 private:
  std::span<const float> row(const std::vector<float>& values, size_t pattern) const {
    const size_t width = values.size() / patterns.count;
    return std::span(values).subspan(pattern * width, width);
  }
};

// An InputError if there are too many patterns of `width` units. `noun` is "input" or "output".
void check_pattern_size(size_t patterns, size_t width, std::string_view noun,
                        const SourcePosition& where);

// Every target is a don't-care.
Material without_targets(size_t patterns, std::vector<float> inputs, size_t outputs,
                         const SourcePosition& where);

// Every target is a don't-care.
Material parse_data(const SourceText& source, const backprop::Graph& graph);

// A file with too few patterns is accepted only `in_sequence`, when its last row stays in force, as
// in tlearn. What tlearn would read otherwise is added to `notes`.
void parse_teach(const SourceText& source, const std::string& data_name, bool in_sequence,
                 Material& material, std::vector<std::string>& notes);

void parse_reset(const SourceText& source, Material& material);

}  // namespace deltalab::tlearn
