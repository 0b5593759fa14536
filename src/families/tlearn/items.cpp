#include "families/tlearn/items.h"

#include <algorithm>
#include <map>
#include <span>

#include "core/lists.h"
#include "core/text.h"

namespace deltalab::tlearn {
namespace {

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

// Its symbols, if the inputs are nothing but symbols.
std::string symbolic_label(std::span<const float> inputs, const Code& code) {
  size_t covered = 0;
  for (const Slot& slot : code.slots) covered += slot.units.size();
  if (code.empty() || covered < inputs.size()) return "";
  const std::vector<int32_t> symbols = code.exact(inputs.data());
  return is_among(symbols, kNoSymbol) ? "" : code.spelt(symbols);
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

void check_label_count(const Material& material, const Items& distinct, const ItemNames& given) {
  const Settings& labels = given.names;
  const bool by_units = given.order == "units";
  const size_t count = labels.items.size();
  const size_t units = material.inputs_of(0).size();
  if (by_units && count != units)
    reject(labels.where, "{} has {}, but the network has {}", given.option, counted(count, "name"),
           counted(units, "input unit"));
  if (!by_units && count != material.patterns.count && count != distinct.labels.size())
    reject(
        labels.where, "{} has {}, but the test has {}, with {}{}", given.option,
        counted(count, "name"), counted(material.patterns.count, "pattern"),
        counted(distinct.labels.size(), "distinct input"),
        count == units ? "; if they name the input units, set test.label_order = \"units\"" : "");
  for (const Settings& label : labels.items)
    if (label.text.empty()) reject(label.where, "{} has an empty name", given.option);
}

// Each item with the inputs of its first pattern: "cat is i2, dog is i3 and runs is i1".
std::string pairing(const Material& material, const Items& items) {
  constexpr size_t kMostShown = 30;
  std::vector<std::string> pairs;
  for (size_t pattern = 0; pattern < material.patterns.count; ++pattern) {
    if (items.of_pattern[pattern] < pairs.size()) continue;
    const std::span<const float> inputs = material.inputs_of(pattern);
    pairs.push_back(fmt::format("{} is {}", items.labels[pairs.size()],
                                lone_unit(inputs) > 0 && inputs.size() > 2
                                    ? fmt::format("i{}", lone_unit(inputs))
                                    : default_label(inputs, pattern)));
  }
  return listed(pairs, "and", kMostShown);
}

// Whether the labels could as well name the units, and would then go to other patterns.
bool units_would_differ(const Material& material, const Items& items, const Settings& labels) {
  if (labels.items.size() != material.inputs_of(0).size()) return false;
  for (size_t pattern = 0; pattern < material.patterns.count; ++pattern) {
    const size_t unit = lone_unit(material.inputs_of(pattern));
    if (unit > 0 && labels.items[unit - 1].text != items.labels[items.of_pattern[pattern]])
      return true;
  }
  return false;
}

}  // namespace

Items grouped(size_t patterns, const std::function<std::string(size_t)>& label_of) {
  Items items;
  std::map<std::string, uint32_t> by_label;
  for (size_t pattern = 0; pattern < patterns; ++pattern) {
    const auto [found, is_new] = by_label.try_emplace(label_of(pattern), by_label.size());
    if (is_new) items.labels.push_back(found->first);
    items.of_pattern.push_back(found->second);
  }
  return items;
}

Items distinct_inputs(const Material& material, const Code& code) {
  Items distinct;
  std::map<std::vector<float>, uint32_t> by_inputs;
  for (size_t pattern = 0; pattern < material.patterns.count; ++pattern) {
    const std::span<const float> row = material.inputs_of(pattern);
    const auto [found, is_new] = by_inputs.try_emplace({row.begin(), row.end()}, by_inputs.size());
    distinct.of_pattern.push_back(found->second);
    if (!is_new) continue;
    const std::string symbols = symbolic_label(row, code);
    distinct.labels.push_back(symbols.empty() ? default_label(row, pattern) : symbols);
  }
  return distinct;
}

Items name_items(const Material& material, const Code& code, const ItemNames& given,
                 Inputs& inputs) {
  Items distinct = distinct_inputs(material, code);
  const Settings& labels = given.names;
  if (const Column* column = item_column(material.labels); column != nullptr && !labels.given())
    return grouped(material.patterns.count, [&](size_t pattern) {
      return column->missing(pattern) ? distinct.label(pattern) : column->text(pattern);
    });
  if (!labels.given()) return distinct;
  const bool by_units = given.order == "units";
  check_label_count(material, distinct, given);

  const bool one_each = labels.items.size() == material.patterns.count;
  Items named = grouped(material.patterns.count, [&](size_t pattern) {
    return by_units ? label_by_units(material.inputs_of(pattern), labels, pattern)
                    : labels.items[one_each ? pattern : distinct.of_pattern[pattern]].text;
  });
  const bool is_in_doubt = given.order.empty() && units_would_differ(material, named, labels);
  // A file with a line for each pattern leaves nothing to guess.
  if (one_each && !by_units && !is_in_doubt && given.is_from_file) return named;
  inputs.note({}, "{} follow the {}: {}{}", given.option,
              by_units ? "input units" : "order in which the test patterns first appear",
              pairing(material, named),
              is_in_doubt
                  ? ". If they name the input units in order, set test.label_order = \"units\""
                  : "");
  return named;
}

}  // namespace deltalab::tlearn
