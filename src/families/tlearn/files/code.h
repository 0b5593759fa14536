// Symbols that stand for numbers, and the way from one to the other on one side of a network.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/errors.h"

namespace deltalab::tlearn {

// The symbol that fills the slots which a short word leaves, and that a reading leaves out.
inline constexpr std::string_view kBlankSymbol = "_";
inline constexpr int32_t kNoSymbol = -1;

struct SymbolTable {
  std::string name;  // empty if the file is this table alone
  SourcePosition where;
  std::vector<std::string> symbols;
  std::map<std::string, int32_t, std::less<>> places;  // in `symbols`
  std::vector<float> numbers;  // [symbol][unit]; empty if each symbol has a unit to itself

  size_t width() const {
    return numbers.empty() ? symbols.size() : numbers.size() / symbols.size();
  }
  float number(size_t symbol, size_t unit) const {
    return numbers.empty() ? static_cast<float>(symbol == unit) : numbers[symbol * width() + unit];
  }
  int32_t find(std::string_view symbol) const;
  // "the table Letter (letters.symbols:4)"
  std::string shown() const;
};

// Units that hold one symbol.
struct Slot {
  std::shared_ptr<const SymbolTable> table;
  std::vector<uint32_t> units;  // counted from 0 among the inputs, or among the outputs

  // By Euclidean distance; of equals, the first. `row` has all the units of the side.
  int32_t nearest(const float* row) const;
  // kNoSymbol unless the units hold just a symbol's numbers.
  int32_t exact(const float* row) const;
};

// The slots of the inputs, or of the outputs. Units may lie outside all slots.
struct Code {
  std::string noun;  // "input" or "output"
  uint32_t units = 0;
  std::vector<Slot> slots;
  // If there are no slots, why not: an error for whoever needs them.
  SourcePosition where;
  std::string why_empty;

  bool empty() const { return slots.empty(); }
  bool has_symbol(std::string_view word) const;
  std::vector<int32_t> nearest(const float* row) const;
  std::vector<int32_t> exact(const float* row) const;

  // "goed" for g, o, _, _, ed, or "boy runs" where the symbols are words. kNoSymbol is "*".
  std::string spelt(std::span<const int32_t> symbols, bool with_blanks = false) const;
  // With its blanks, if it would otherwise read as the `target` that it is not.
  std::string spelt_beside(std::span<const int32_t> symbols, std::span<const int32_t> target) const;

  // Appends a pattern to `values`, and returns how many: with a single slot, the symbols are a
  // sequence. A word may run several symbols together. `parts` are the cells of a table's row:
  // one in all, one a slot, or one for each run of slots that share a table. In a target, `*` is a
  // slot of don't-cares. Mistakes are InputErrors at `place`.
  size_t encode(std::span<const std::vector<std::string>> parts, const SourcePosition& place,
                std::vector<float>& values) const;
};

struct Symbols {
  Code inputs{.noun = "input"};
  Code outputs{.noun = "output"};
};

}  // namespace deltalab::tlearn
