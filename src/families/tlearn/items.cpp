#include "families/tlearn/items.h"

#include <algorithm>
#include <map>
#include <span>

#include "core/text.h"

namespace deltalab::tlearn {
namespace {

std::span<const float> inputs_of(const backprop::Patterns& patterns, size_t pattern) {
  const size_t width = patterns.inputs.size() / patterns.count;
  return std::span(patterns.inputs).subspan(pattern * width, width);
}

// The one input that is 1 where all others are 0, counted from 1; else 0.
size_t lone_unit(std::span<const float> inputs) {
  const auto one = std::find(inputs.begin(), inputs.end(), 1);
  const bool is_lone =
      one != inputs.end() && std::count(inputs.begin(), inputs.end(), 0) + 1 == inputs.size();
  return is_lone ? one - inputs.begin() + 1 : 0;
}

// "0 1" if short, "i7" if localist, else "pattern 12".
std::string default_label(std::span<const float> inputs, size_t pattern) {
  constexpr size_t kMostInputsShown = 8;
  if (inputs.empty() || inputs.size() > kMostInputsShown)
    return lone_unit(inputs) > 0 ? fmt::format("i{}", lone_unit(inputs))
                                 : fmt::format("pattern {}", pattern + 1);
  std::string label;
  for (const float value : inputs) label += fmt::format("{}{}", label.empty() ? "" : " ", value);
  return label;
}

Items distinct_inputs(const backprop::Patterns& patterns) {
  Items distinct;
  std::map<std::vector<float>, uint32_t> by_inputs;
  for (size_t pattern = 0; pattern < patterns.count; ++pattern) {
    const std::span<const float> row = inputs_of(patterns, pattern);
    const auto [found, is_new] = by_inputs.try_emplace({row.begin(), row.end()}, by_inputs.size());
    if (is_new) distinct.labels.push_back(default_label(row, pattern));
    distinct.of_pattern.push_back(found->second);
  }
  return distinct;
}

// "cat", or "cat + runs" where several units are on.
std::string label_by_units(std::span<const float> inputs, const Settings& labels, size_t pattern) {
  std::string label;
  for (size_t unit = 0; unit < inputs.size(); ++unit) {
    if (inputs[unit] != 0 && inputs[unit] != 1)
      reject(labels.where,
             "test.label_order = \"units\" needs inputs that are 0 or 1, but pattern {} has {}",
             pattern + 1, inputs[unit]);
    if (inputs[unit] == 1) label += (label.empty() ? "" : " + ") + labels.items[unit].text;
  }
  return label.empty() ? "(no input)" : label;
}

void check_label_count(const backprop::Patterns& patterns, const Items& distinct,
                       const Settings& labels, bool by_units) {
  const size_t count = labels.items.size();
  const size_t units = inputs_of(patterns, 0).size();
  if (by_units && count != units)
    reject(labels.where, "test.labels has {}, but the network has {}", counted(count, "name"),
           counted(units, "input unit"));
  if (!by_units && count != patterns.count && count != distinct.labels.size())
    reject(
        labels.where, "test.labels has {}, but the test has {}, with {}{}", counted(count, "name"),
        counted(patterns.count, "pattern"), counted(distinct.labels.size(), "distinct input"),
        count == units ? "; if they name the input units, set test.label_order = \"units\"" : "");
  for (const Settings& label : labels.items)
    if (label.text.empty()) reject(labels.where, "test.labels has an empty name");
}

// Each item with the inputs of its first pattern: "cat is i2, dog is i3 and runs is i1".
std::string pairing(const backprop::Patterns& patterns, const Items& items) {
  constexpr size_t kMostShown = 30;
  std::vector<std::string> pairs;
  for (size_t pattern = 0; pattern < patterns.count; ++pattern) {
    if (items.of_pattern[pattern] < pairs.size()) continue;
    const std::span<const float> inputs = inputs_of(patterns, pattern);
    pairs.push_back(fmt::format("{} is {}", items.labels[pairs.size()],
                                lone_unit(inputs) > 0 && inputs.size() > 2
                                    ? fmt::format("i{}", lone_unit(inputs))
                                    : default_label(inputs, pattern)));
  }
  return listed(pairs, "and", kMostShown);
}

// Whether the labels could as well name the units, and would then go to other patterns.
bool units_would_differ(const backprop::Patterns& patterns, const Items& items,
                        const Settings& labels) {
  if (labels.items.size() != inputs_of(patterns, 0).size()) return false;
  for (size_t pattern = 0; pattern < patterns.count; ++pattern) {
    const size_t unit = lone_unit(inputs_of(patterns, pattern));
    if (unit > 0 && labels.items[unit - 1].text != items.labels[items.of_pattern[pattern]])
      return true;
  }
  return false;
}

}  // namespace

Items name_items(const backprop::Patterns& patterns, const Parameters& parameters, Inputs& inputs) {
  Items distinct = distinct_inputs(patterns);
  const Settings& labels = parameters["test.labels"];
  if (!labels.given()) return distinct;
  const bool by_units = parameters["test.label_order"].text == "units";
  check_label_count(patterns, distinct, labels, by_units);

  const bool one_each = labels.items.size() == patterns.count;
  Items named;
  std::map<std::string, uint32_t> by_label;
  for (size_t pattern = 0; pattern < patterns.count; ++pattern) {
    const std::string label =
        by_units ? label_by_units(inputs_of(patterns, pattern), labels, pattern)
                 : labels.items[one_each ? pattern : distinct.of_pattern[pattern]].text;
    const auto [found, is_new] = by_label.try_emplace(label, by_label.size());
    if (is_new) named.labels.push_back(label);
    named.of_pattern.push_back(found->second);
  }
  const bool is_in_doubt =
      !parameters.has("test.label_order") && units_would_differ(patterns, named, labels);
  inputs.note({}, "test.labels follow the {}: {}{}",
              by_units ? "input units" : "order in which the test patterns first appear",
              pairing(patterns, named),
              is_in_doubt
                  ? ". If they name the input units in order, set test.label_order = \"units\""
                  : "");
  return named;
}

}  // namespace deltalab::tlearn
