// The names of a project's test patterns.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backprop/engine.h"
#include "core/inputs.h"

namespace deltalab::tlearn {

// Test patterns with the same label are one item. By default those with the same inputs are.
struct Items {
  std::vector<std::string> labels;
  std::vector<uint32_t> of_pattern;
};

// By test.labels and test.label_order. A note shows which pattern each label went to.
Items name_items(const backprop::Patterns& patterns, const Parameters& parameters, Inputs& inputs);

}  // namespace deltalab::tlearn
