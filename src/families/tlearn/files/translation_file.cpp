#include "families/tlearn/files/translation_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/files/lines.h"

namespace deltalab::tlearn {
namespace {

using SharedTable = std::shared_ptr<const SymbolTable>;

// A heading and the lines under it. Those above the first heading have no name.
struct Passage {
  std::string name;
  SourcePosition where;
  std::vector<Line> lines;
};

bool reads_as_number(const std::string& word) { return parse_number(word).has_value(); }

// `#` starts a comment, but it is also a common symbol for a word's edge: "# 0 0 1".
void drop_comment(std::vector<std::string>& words) {
  const auto comment = std::find_if(words.begin() + 1, words.end(),
                                    [](const std::string& word) { return word.starts_with('#'); });
  words.erase(comment, words.end());
  const bool is_row =
      words.size() > 1 && std::all_of(words.begin() + 1, words.end(), reads_as_number);
  if (words[0].starts_with('#') && !is_row) words.clear();
}

std::vector<Passage> passages_of(const SourceText& source) {
  std::vector<Passage> passages;
  for (Line& line : lines_of(source)) {
    drop_comment(line.words);
    if (line.words.empty()) continue;
    const std::string& first = line.words[0];
    if (line.words.size() == 1 && first.size() > 1 && first.ends_with(':')) {
      passages.push_back({first.substr(0, first.size() - 1), line.where});
      continue;
    }
    if (passages.empty()) passages.push_back({"", line.where});
    passages.back().lines.push_back(std::move(line));
  }
  return passages;
}

void add_symbol(const std::string& symbol, const SourcePosition& where, SymbolTable& table) {
  if (!table.places.emplace(symbol, table.symbols.size()).second)
    reject(where, "the symbol '{}' is in this table twice", symbol);
  table.symbols.push_back(symbol);
}

size_t usual_row_length(const std::vector<Line>& lines) {
  std::map<size_t, size_t> lines_by_length;
  size_t usual = lines[0].words.size();
  for (const Line& line : lines)
    if (++lines_by_length[line.words.size()] > lines_by_length[usual]) usual = line.words.size();
  return usual;
}

void add_numbered_rows(const std::vector<Line>& lines, SymbolTable& table,
                       std::vector<std::string>& warnings) {
  const size_t width = usual_row_length(lines) - 1;
  std::map<std::vector<float>, std::string> owners;
  for (const Line& line : lines) {
    const std::string& symbol = line.words[0];
    add_symbol(symbol, line.where, table);
    std::vector<float> row;
    for (const std::string& word : std::span(line.words).subspan(1))
      row.push_back(real_number(word, fmt::format("a value of '{}'", symbol), line.where));
    if (row.size() != width)
      reject(line.where, "'{}' has {}, but other symbols of this table have {}", symbol,
             counted(row.size(), "number"), width);
    table.numbers.insert(table.numbers.end(), row.begin(), row.end());
    if (const auto [owner, is_new] = owners.emplace(row, symbol); !is_new)
      warnings.push_back(located(
          line.where, fmt::format("'{}' has the same numbers as '{}', and will be read as that",
                                  symbol, owner->second)));
  }
}

SharedTable table_in(const Passage& passage, std::vector<std::string>& warnings) {
  SymbolTable table{passage.name, passage.where};
  if (passage.lines.empty()) reject(passage.where, "the table {} has no symbols", passage.name);
  const bool has_numbers =
      std::any_of(passage.lines.begin(), passage.lines.end(), [](const Line& line) {
        return std::any_of(line.words.begin() + 1, line.words.end(), reads_as_number);
      });
  if (has_numbers) {
    add_numbered_rows(passage.lines, table, warnings);
  } else {
    for (const Line& line : passage.lines)
      for (const std::string& word : line.words) add_symbol(word, line.where, table);
  }
  return std::make_shared<const SymbolTable>(std::move(table));
}

std::string width_in_words(const SymbolTable& table) {
  return table.numbers.empty() ? fmt::format("{} has {}, with a unit each", table.shown(),
                                             counted(table.width(), "symbol"))
                               : fmt::format("a symbol of {} has {}", table.shown(),
                                             counted(table.width(), "number"));
}

// A line such as `1-4 from Letter`, or for inputs `i1-i4 from Letter`.
void add_mapping(const Line& line, const std::vector<SharedTable>& tables, Symbols& symbols) {
  const std::vector<std::string>& words = line.words;
  if (words.size() < 3 || lower_case(words[words.size() - 2]) != "from")
    reject(line.where,
           "a mapping is written like '1-4 from Letter', and a table starts with its "
           "name and a colon on a line of their own");
  const auto table = std::find_if(tables.begin(), tables.end(), [&](const SharedTable& each) {
    return lower_case(each->name) == lower_case(words.back());
  });
  if (table == tables.end())
    reject(line.where, "there is no table '{0}'; it would start with a line '{0}:'", words.back());

  Tokens list(fmt::format("{}", fmt::join(words.begin(), words.end() - 2, " ")), line.where);
  const bool of_inputs = list.peek().text.starts_with('i');
  Code& code = of_inputs ? symbols.inputs : symbols.outputs;
  Slot slot{*table, of_inputs ? take_list(list, {"output", 1, 0, code.units})
                              : take_list(list, {"output", 1, code.units})};
  if (!list.at_end()) reject(line.where, "unexpected {} before 'from'", list.peek().shown());
  if (slot.units.size() != slot.table->width())
    reject(line.where, "this names {}, but {}", counted(slot.units.size(), code.noun),
           width_in_words(*slot.table));
  for (uint32_t& unit : slot.units) --unit;
  for (const Slot& earlier : code.slots)
    for (const uint32_t unit : slot.units)
      if (std::binary_search(earlier.units.begin(), earlier.units.end(), unit))
        reject(line.where, "{} {} is in an earlier mapping too", code.noun, unit + 1);
  code.slots.push_back(std::move(slot));
}

// Fills the side with as many of the table's symbols as fit, if that leaves no unit over.
void repeat_table(const SharedTable& table, Code& code) {
  const size_t width = table->width();
  code.where = table->where;
  code.why_empty = fmt::format("{}, which does not fit the network's {}", width_in_words(*table),
                               counted(code.units, code.noun));
  for (uint32_t first = 0; first < code.units && code.units % width == 0; first += width) {
    Slot& slot = code.slots.emplace_back(Slot{table, std::vector<uint32_t>(width)});
    std::iota(slot.units.begin(), slot.units.end(), first);
  }
}

}  // namespace

Symbols no_symbols(const backprop::Graph& graph, std::string_view option) {
  Symbols symbols;
  symbols.inputs.units = graph.inputs;
  symbols.outputs.units = graph.outputs.size();
  for (Code* code : {&symbols.inputs, &symbols.outputs})
    code->why_empty =
        fmt::format("symbols need a translation table; name its file with {}", option);
  return symbols;
}

Symbols parse_translation(const SourceText& source, const backprop::Graph& graph,
                          std::vector<std::string>& warnings) {
  std::vector<Line> mappings;
  std::vector<SharedTable> tables;
  for (const Passage& passage : passages_of(source)) {
    if (lower_case(passage.name) == "mappings") {
      mappings.insert(mappings.end(), passage.lines.begin(), passage.lines.end());
      continue;
    }
    for (const SharedTable& earlier : tables)
      if (lower_case(earlier->name) == lower_case(passage.name))
        reject(passage.where, "there is already a table {}", passage.name);
    tables.push_back(table_in(passage, warnings));
  }
  if (tables.empty()) reject({source.name}, "there are no symbols here, such as 'b 1 1 0 0'");
  if (mappings.empty() && tables.size() > 1)
    reject(tables[1]->where,
           "with several tables, begin the file with 'MAPPINGS:' and lines such "
           "as '1-4 from {}'",
           tables[1]->name);

  Symbols symbols = no_symbols(graph, "");
  for (Code* code : {&symbols.inputs, &symbols.outputs}) {
    code->where = mappings.empty() ? tables[0]->where : mappings[0].where;
    code->why_empty = fmt::format(
        "no mapping names the {}s, so they cannot be written as symbols; "
        "add one such as '{} from {}'",
        code->noun, code->noun == "input" ? "i1-i4" : "1-4", tables[0]->name);
  }
  for (const Line& line : mappings) add_mapping(line, tables, symbols);
  if (symbols.inputs.empty() && tables.size() == 1) repeat_table(tables[0], symbols.inputs);
  if (mappings.empty()) repeat_table(tables[0], symbols.outputs);
  if (symbols.inputs.empty() && symbols.outputs.empty())
    reject(tables[0]->where, "{} or {}", symbols.inputs.why_empty,
           counted(graph.outputs.size(), "output"));
  return symbols;
}

}  // namespace deltalab::tlearn
