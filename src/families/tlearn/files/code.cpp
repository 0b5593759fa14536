#include "families/tlearn/files/code.h"

#include <algorithm>
#include <cmath>

#include "backprop/engine.h"
#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/files/pattern_files.h"

namespace deltalab::tlearn {
namespace {

bool is_one_character(std::string_view text) {
  // In UTF-8, the bytes 10xxxxxx continue a character.
  return std::count_if(text.begin(), text.end(),
                       [](unsigned char byte) { return (byte & 0xC0U) != 0x80; }) == 1;
}

bool is_alphabet(const SymbolTable& table) {
  return 2 * std::count_if(table.symbols.begin(), table.symbols.end(), is_one_character) >
         std::ssize(table.symbols);
}

// Takes the longest symbol from the front of `rest`, which is what is left of `word`.
int32_t take_symbol(std::string_view& rest, const std::string& word, const SymbolTable& table,
                    bool is_target, const SourcePosition& place) {
  constexpr size_t kLongestInWord = 64;
  for (size_t size = rest.size(); size > 0; size = std::min(size - 1, kLongestInWord)) {
    const int32_t symbol = table.find(rest.substr(0, size));
    if (symbol == kNoSymbol) continue;
    rest.remove_prefix(size);
    return symbol;
  }
  if (is_target && rest.starts_with('*')) {
    rest.remove_prefix(1);
    return kNoSymbol;
  }
  if (!is_alphabet(table) || is_one_character(word))
    reject(place, "{} has no symbol '{}'{}", table.shown(), word,
           is_alphabet(table) ? "; it has " + listed(table.symbols)
                              : did_you_mean(word, table.symbols));
  reject(place, "'{}' cannot be spelt from '{}' on: {} has only {}", word, rest, table.shown(),
         listed(table.symbols));
}

// `slots` are used again and again if `is_sequence`. Otherwise blanks fill those that are left.
std::vector<int32_t> read_symbols(const std::vector<std::string>& words,
                                  std::span<const Slot> slots, bool is_sequence, const Code& code,
                                  const SourcePosition& place) {
  std::vector<int32_t> symbols;
  for (const std::string& word : words) {
    for (std::string_view rest = word; !rest.empty();) {
      if (!is_sequence && symbols.size() == slots.size())
        reject(place, "'{}' is too long: there is room for {}, and '{}' is left over", word,
               counted(slots.size(), "symbol"), rest);
      symbols.push_back(take_symbol(rest, word, *slots[symbols.size() % slots.size()].table,
                                    code.noun == "output", place));
    }
  }
  const size_t given = symbols.size();
  while (symbols.size() < slots.size()) {
    const SymbolTable& table = *slots[symbols.size()].table;
    symbols.push_back(table.find(kBlankSymbol));
    if (symbols.back() == kNoSymbol)
      reject(place,
             "this has {}, but {} needed: the network has {}, and a symbol of {} has {}. A symbol "
             "'{}' in that table would fill the rest",
             counted(given, "symbol"),
             slots.size() == 1 ? "1 is" : fmt::format("{} are", slots.size()),
             counted(code.units, code.noun), table.shown(), counted(table.width(), "number"),
             kBlankSymbol);
  }
  return symbols;
}

std::vector<std::span<const Slot>> share_out(const Code& code, size_t parts,
                                             const SourcePosition& place) {
  if (parts == 1) return {code.slots};
  std::vector<std::span<const Slot>> runs;
  for (const Slot& slot : code.slots) {
    if (runs.empty() || parts == code.slots.size() || runs.back()[0].table != slot.table)
      runs.emplace_back(&slot, 1);
    else
      runs.back() = {runs.back().data(), runs.back().size() + 1};
  }
  if (runs.size() != parts)
    reject(place,
           "{} columns hold symbols for the {}s, which have room for {}; give one column, one for "
           "each symbol, or one for each table",
           parts, code.noun, counted(code.slots.size(), "symbol"));
  return runs;
}

}  // namespace

int32_t SymbolTable::find(std::string_view symbol) const {
  const auto found = places.find(symbol);
  return found == places.end() ? kNoSymbol : found->second;
}

std::string SymbolTable::shown() const {
  return name.empty() ? "the table in " + where.file
                      : fmt::format("the table {} ({}:{})", name, where.file, where.line);
}

int32_t Slot::nearest(const float* row) const {
  if (table->numbers.empty())
    return static_cast<int32_t>(std::max_element(units.begin(), units.end(),
                                                 [&](auto a, auto b) { return row[a] < row[b]; }) -
                                units.begin());
  int32_t best = 0;
  double least = HUGE_VAL;
  const float* number = table->numbers.data();
  for (int32_t symbol = 0; symbol < std::ssize(table->symbols); ++symbol) {
    double squares = 0;
    for (const uint32_t unit : units) {
      const double gap = double{row[unit]} - *number++;
      squares += gap * gap;
    }
    if (squares < least) std::tie(best, least) = std::pair(symbol, squares);
  }
  return best;
}

int32_t Slot::exact(const float* row) const {
  const int32_t symbol = nearest(row);
  for (size_t unit = 0; unit < units.size(); ++unit)
    if (row[units[unit]] != table->number(symbol, unit)) return kNoSymbol;
  return symbol;
}

bool Code::has_symbol(std::string_view word) const {
  return std::any_of(slots.begin(), slots.end(),
                     [&](const Slot& slot) { return slot.table->places.contains(word); });
}

std::vector<int32_t> Code::nearest(const float* row) const {
  return mapped(slots, [&](const Slot& slot) { return slot.nearest(row); });
}

std::vector<int32_t> Code::exact(const float* row) const {
  return mapped(slots, [&](const Slot& slot) { return slot.exact(row); });
}

std::string Code::spelt(std::span<const int32_t> symbols, bool with_blanks) const {
  const bool has_spaces = slots.size() > 1 && !is_alphabet(*slots[0].table);
  std::string text;
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    const std::string symbol =
        symbols[slot] == kNoSymbol ? "*" : slots[slot].table->symbols[symbols[slot]];
    if (symbol == kBlankSymbol && !with_blanks) continue;
    text += (has_spaces && !text.empty() ? " " : "") + symbol;
  }
  return text.empty() ? std::string(kBlankSymbol) : text;
}

std::string Code::spelt_beside(std::span<const int32_t> symbols,
                               std::span<const int32_t> target) const {
  const bool differs = !std::equal(symbols.begin(), symbols.end(), target.begin());
  return spelt(symbols, differs && spelt(symbols) == spelt(target));
}

size_t Code::encode(std::span<const std::vector<std::string>> parts, const SourcePosition& place,
                    std::vector<float>& values) const {
  if (empty()) reject(where.file.empty() ? place : where, "{}", why_empty);
  std::vector<int32_t> symbols;
  const auto runs = share_out(*this, parts.size(), place);
  for (size_t part = 0; part < parts.size(); ++part)
    for (const int32_t symbol :
         read_symbols(parts[part], runs[part], slots.size() == 1, *this, place))
      symbols.push_back(symbol);

  const size_t patterns = symbols.size() / slots.size();
  const size_t first = values.size();
  check_pattern_size(first / units + patterns, units, noun, place);
  values.resize(first + patterns * units, noun == "output" ? backprop::kDontCare : 0);
  for (size_t index = 0; index < symbols.size(); ++index) {
    const Slot& slot = slots[index % slots.size()];
    float* row = &values[first + index / slots.size() * units];
    for (size_t unit = 0; unit < slot.units.size() && symbols[index] != kNoSymbol; ++unit)
      row[slot.units[unit]] = slot.table->number(symbols[index], unit);
  }
  return patterns;
}

}  // namespace deltalab::tlearn
