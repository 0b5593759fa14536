#include "families/tlearn/selection.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/headings.h"
#include "core/lists.h"
#include "core/text.h"
#include "families/tlearn/items.h"

namespace deltalab::tlearn {
namespace {

// The numbers that a value stands for; none if `least` is above `most`.
struct Interval {
  double least = 1;
  double most = 0;
};

Interval interval_of(const Settings& value) {
  if (value.is(Settings::Kind::kBoolean) || value.is_number()) return {value.number, value.number};
  const std::vector<std::string> ends = split(value.text, '-');
  if (ends.empty() || ends.size() > 2) return {};
  const std::optional<double> least = parse_number(ends.front());
  const std::optional<double> most = parse_number(ends.back());
  return least && most ? Interval{*least, *most} : Interval{};
}

std::vector<bool> cells_with(const Column& column, const Settings& wanted) {
  const Items cells = grouped(column.values.size(), [&](size_t row) { return column.text(row); });
  std::vector<bool> is_wanted(cells.labels.size());
  for (const Settings& value : as_list(wanted)) {
    const Interval numbers = interval_of(value);
    bool is_found = false;
    for (size_t index = 0; index < cells.labels.size(); ++index) {
      const std::string& cell = cells.labels[index];
      const double number = parse_number(cell).value_or(truth_value(cell).value_or(kMissing));
      if (cell == value.label() || (number >= numbers.least && number <= numbers.most))
        is_wanted[index] = is_found = true;
    }
    if (!is_found)
      reject(wanted.where, "{} is never {}; it is {}", column.name, value.to_toml(),
             listed(cells.labels, "or", 10));
  }
  return mapped(cells.of_pattern, [&](uint32_t index) -> bool { return is_wanted[index]; });
}

Material with_patterns(const Material& material, const std::vector<size_t>& chosen) {
  Material part{.patterns = {chosen.size()},
                .warnings = material.warnings,
                .labels = material.labels.select_rows(chosen),
                .input_names = material.input_names,
                .output_names = material.output_names};
  const auto append = [](std::vector<float>& values, std::span<const float> row) {
    values.insert(values.end(), row.begin(), row.end());
  };
  uint32_t sequence = 0;
  for (const size_t pattern : chosen) {
    append(part.patterns.inputs, material.inputs_of(pattern));
    append(part.patterns.targets, material.targets_of(pattern));
    part.resets.push_back(material.resets[pattern]);
    part.origins.push_back(material.origin(pattern));
    sequence += material.begins_sequence(pattern) ? 1 : 0;
    if (!material.sequences.empty()) part.sequences.push_back(sequence);
  }
  return part;
}

bool goes_on_with_sequence(const Material& material, size_t pattern) {
  return !material.sequences.empty() && !material.begins_sequence(pattern);
}

}  // namespace

std::vector<size_t> matching_rows(size_t rows, const Settings& wanted, const ColumnFinder& column) {
  std::vector<size_t> kept(rows);
  std::iota(kept.begin(), kept.end(), 0);
  for (const auto& [name, values] : leaves_of(wanted)) {
    const std::vector<bool> matches = cells_with(column(name, values->where), *values);
    std::erase_if(kept, [&](size_t row) { return !matches[row]; });
  }
  if (kept.empty()) reject(wanted.where, "nothing has all of {}", wanted.to_toml());
  return kept;
}

Column label_column(const Material& material, const std::string& name, const SourcePosition& where,
                    std::vector<std::string> others) {
  if (const Column* own = material.labels.find(name)) return *own;
  const size_t count = material.patterns.count;
  Column column{name, ColumnType::kInteger, std::vector<double>(count)};
  if (name == "pattern") {
    for (size_t pattern = 0; pattern < count; ++pattern)
      column.values[pattern] = material.origin(pattern) + 1;
    return column;
  }
  if (material.sequences.empty() || !is_one_of(name, {"position", "length"})) {
    std::vector<std::string> known = material.labels.column_names();
    others.emplace_back("pattern");
    if (!material.sequences.empty()) others.insert(others.end(), {"position", "length"});
    for (const std::string& other : others)
      if (!is_among(known, other)) known.push_back(other);
    reject(where, "these patterns have no '{}'; they have {}{}", name, listed(known),
           material.labels.columns.empty() ? ". A table of patterns can have any column" : "");
  }
  for (size_t pattern = 0; pattern < count; ++pattern)
    column.values[pattern] = material.begins_sequence(pattern) ? 1 : column.values[pattern - 1] + 1;
  for (size_t pattern = count - 1; pattern > 0 && name == "length"; --pattern)
    if (!material.begins_sequence(pattern)) column.values[pattern - 1] = column.values[pattern];
  return column;
}

Material matching_patterns(const Material& material, const Settings& only) {
  const std::vector<size_t> chosen = matching_rows(
      material.patterns.count, only,
      [&](const auto& name, const auto& where) { return label_column(material, name, where); });
  std::vector<bool> is_chosen(material.patterns.count);
  for (const size_t pattern : chosen) is_chosen[pattern] = true;
  for (size_t pattern = 1; pattern < is_chosen.size(); ++pattern)
    if (goes_on_with_sequence(material, pattern) && is_chosen[pattern] != is_chosen[pattern - 1])
      reject(only.where,
             "this cuts a sequence between patterns {} and {}; choose whole sequences. To score "
             "parts of them apart, use test.by",
             pattern, pattern + 1);
  return with_patterns(material, chosen);
}

Material with_repeats(Material material) {
  const Column* column = material.labels.find("repeats");
  if (column == nullptr) return material;
  std::vector<double> repeats;
  double total = 0;
  for (size_t pattern = 0; pattern < material.patterns.count; ++pattern) {
    const double count = material.labels.number(*column, pattern);
    const SourcePosition where = material.labels.position(pattern);
    if (std::isnan(count) || count < 0 || count > kMostPatterns || count != std::floor(count))
      reject(where, "repeats must be a whole number from 0 to {}, not '{}'", kMostPatterns,
             column->text(pattern));
    if (goes_on_with_sequence(material, pattern) && count != repeats.back())
      reject(where, "repeats must be the same throughout a sequence");
    repeats.push_back(count);
    total += count;
  }
  if (material.patterns.count == 0 || total == 0)
    reject({material.labels.name}, "repeats is 0 for every pattern");
  check_pattern_size(static_cast<size_t>(total),
                     material.inputs_of(0).size() + material.targets_of(0).size(), "unit",
                     {material.labels.name});
  std::vector<size_t> left(repeats.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<size_t> pass;
  for (size_t round = 0; !left.empty(); ++round) {
    std::erase_if(left, [&](size_t pattern) { return repeats[pattern] <= round; });
    pass.insert(pass.end(), left.begin(), left.end());
  }
  material.labels = {};  // training needs none, and a pass may be long
  return with_patterns(material, pass);
}

}  // namespace deltalab::tlearn
