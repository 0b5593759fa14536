#include "families/tlearn/files/symbolic_file.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.h"
#include "families/tlearn/files/lines.h"

namespace deltalab::tlearn {
namespace {

struct SymbolicRows {
  std::vector<float> values;
  std::vector<Line> lines;
  std::vector<size_t> lengths;  // of each line, in patterns
  size_t count = 0;
};

// The lines after the word `symbolic`, without comments.
std::vector<Line> pattern_lines(const SourceText& source, const Code& code) {
  std::vector<Line> lines = lines_of(source);
  bool has_begun = false;
  for (Line& line : lines) {
    std::vector<std::string>& words = line.words;
    const bool is_symbol = has_begun && code.has_symbol("#");
    words.erase(std::find_if(words.begin(), words.end(),
                             [&](const auto& word) { return word[0] == '#' && !is_symbol; }),
                words.end());
    if (!words.empty() && !std::exchange(has_begun, true)) words.erase(words.begin());
  }
  std::erase_if(lines, [](const Line& line) { return line.words.empty(); });
  return lines;
}

SymbolicRows read_symbolic_rows(const SourceText& source, const Code& code) {
  SymbolicRows rows{.lines = pattern_lines(source, code)};
  // The count that tlearn's files have is allowed, where it cannot be taken for symbols.
  std::optional<Line> count;
  if (!rows.lines.empty() && rows.lines[0].words.size() == 1) {
    const std::string& first = rows.lines[0].words[0];
    if (parse_number(first) && !code.has_symbol(first) && !code.has_symbol(first.substr(0, 1))) {
      count = rows.lines[0];
      rows.lines.erase(rows.lines.begin());
    }
  }
  for (const Line& line : rows.lines) {
    rows.lengths.push_back(code.encode({&line.words, 1}, line.where, rows.values));
    rows.count += rows.lengths.back();
  }
  if (rows.count == 0) reject({source.name}, "no patterns follow the word 'symbolic'");
  if (count && parse_number(count->words[0]) != rows.count)
    reject(count->where,
           "this announces {} patterns, but the file holds {}; the count may be left out",
           count->words[0], rows.count);
  return rows;
}

}  // namespace

bool is_symbolic(const SourceText& source) {
  constexpr size_t kLongestPreamble = 1 << 16;
  return Tokens({source.name, source.text.substr(0, kLongestPreamble)}).peek().text == "symbolic";
}

Material parse_symbolic_data(const SourceText& source, const Symbols& symbols) {
  SymbolicRows rows = read_symbolic_rows(source, symbols.inputs);
  Material material =
      without_targets(rows.count, std::move(rows.values), symbols.outputs.units, {source.name});
  if (rows.count == rows.lines.size()) return material;
  Column& spelling = material.labels.columns.emplace_back(Column{"sequence", ColumnType::kText});
  for (size_t line = 0; line < rows.lines.size(); ++line) {
    material.sequences.insert(material.sequences.end(), rows.lengths[line], line);
    spelling.values.insert(spelling.values.end(), rows.lengths[line], line);
    spelling.levels.push_back(fmt::format("{}", fmt::join(rows.lines[line].words, " ")));
  }
  return material;
}

void parse_symbolic_teach(const SourceText& source, const std::string& data_name, const Code& code,
                          Material& material) {
  SymbolicRows rows = read_symbolic_rows(source, code);
  const std::vector<uint32_t>& sequences = material.sequences;
  size_t first = 0;
  // A symbol too few on one line would shift every later target.
  const bool lines_pair = !sequences.empty() && sequences.back() + 1 == rows.lines.size();
  for (size_t line = 0; line < rows.lines.size() && lines_pair; first += rows.lengths[line++]) {
    const size_t length =
        std::upper_bound(sequences.begin(), sequences.end(), line) - sequences.begin() - first;
    if (length != rows.lengths[line])
      reject(rows.lines[line].where, "this sequence has {}, but sequence {} of {} has {}",
             counted(rows.lengths[line], "target"), line + 1, data_name, counted(length, "input"));
  }
  if (rows.count != material.patterns.count)
    reject(rows.lines.back().where, "this file has {}, but {} has {}",
           counted(rows.count, "pattern"), data_name, material.patterns.count);
  material.patterns.targets = std::move(rows.values);
}

}  // namespace deltalab::tlearn
