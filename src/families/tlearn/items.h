// The names of a project's test patterns.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/inputs.h"
#include "families/tlearn/files/code.h"
#include "families/tlearn/files/pattern_files.h"

namespace deltalab::tlearn {

// Patterns, grouped under labels in the order in which those first appear.
struct Items {
  std::vector<std::string> labels;
  std::vector<uint32_t> of_pattern;

  const std::string& label(size_t pattern) const { return labels[of_pattern[pattern]]; }
};

Items grouped(size_t patterns, const std::function<std::string(size_t)>& label_of);

// Each is called by its symbols in `code`, or else by its numbers.
Items distinct_inputs(const Material& material, const Code& code);

struct ItemNames {
  Settings names;      // a list, if there are any
  std::string order;   // as test.label_order
  std::string option;  // the key or flag that gave them
  bool is_from_file = false;
};

// By the given names, else by the table's own, else as distinct_inputs. A note shows which pattern
// each given name went to.
Items name_items(const Material& material, const Code& code, const ItemNames& given,
                 Inputs& inputs);

}  // namespace deltalab::tlearn
