#include "analysis/fit/codes.h"

#include <algorithm>
#include <map>

#include <unordered_map>

namespace deltalab::fit {

std::string code_of(const std::string& cell, const Inputs& inputs) {
  // A longer run of digits is a label, which a double could confuse with another.
  constexpr size_t kLongestNumber = 15;
  const std::optional<double> number = parse_number(cell);
  return number && cell.size() <= kLongestNumber ? Settings(*number).label() : inputs.fold(cell);
}

std::vector<std::string> codes_in(const Settings& list, const Inputs& inputs) {
  std::vector<std::string> codes;
  codes.reserve(list.items.size());
  for (const Settings& item : list.items) codes.push_back(code_of(item.label(), inputs));
  return codes;
}

Factor::Factor(const Column* column, size_t rows, const Inputs& inputs) {
  std::unordered_map<std::string, int> level_of_cell;
  std::unordered_map<std::string, int> level_of_code;
  std::vector<std::string> cells;
  for (size_t row = 0; row < rows; ++row) {
    const auto [seen, is_new] = level_of_cell.try_emplace(column ? column->text(row) : "");
    if (is_new) {
      seen->second =
          level_of_code.try_emplace(code_of(seen->first, inputs), cells.size()).first->second;
      if (seen->second == cells.size()) cells.push_back(seen->first);
    }
    of_row.push_back(seen->second);
  }
  numeric = std::all_of(cells.begin(), cells.end(),
                        [](const std::string& cell) { return cell.empty() || parse_number(cell); });
  std::map<std::pair<double, std::string>, int> order;
  for (int level = 0; level < cells.size(); ++level)
    order[{numeric ? parse_number(cells[level]).value_or(0) : 0, code_of(cells[level], inputs)}] =
        level;
  std::vector<int> rank(cells.size());
  for (const auto& [place, level] : order) {
    rank[level] = labels.size();
    labels.push_back(cells[level]);
    codes.push_back(place.second);
  }
  for (int& level : of_row) level = rank[level];
}

std::vector<bool> Factor::among(const std::vector<std::string>& wanted) const {
  std::vector<bool> found(codes.size());
  for (size_t level = 0; level < codes.size(); ++level)
    found[level] = std::find(wanted.begin(), wanted.end(), codes[level]) != wanted.end();
  return found;
}

std::string Factor::describe_others(const std::vector<bool>& chosen) const {
  std::vector<int64_t> counts(labels.size());
  for (const int level : of_row) ++counts[level];
  std::vector<std::string> others;
  for (size_t level = 0; level < labels.size(); ++level)
    if (!chosen[level] && !labels[level].empty())
      others.push_back(fmt::format("'{}' ({})", labels[level], counted(counts[level], "trial")));
  return listed(others, "and", 20);
}

void Factor::require_all(const Settings& list, const std::string& key, const Inputs& inputs) const {
  for (const Settings& item : list.items)
    if (std::find(codes.begin(), codes.end(), code_of(item.label(), inputs)) == codes.end())
      reject(item.where, "{} has '{}', which is not in the data; they have {}", key, item.label(),
             listed(labels, "and", 20));
}

}  // namespace deltalab::fit
