#pragma once

#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

namespace deltalab {

template <class Items, class Item>
bool is_among(const Items& items, const Item& item) {
  return std::find(std::begin(items), std::end(items), item) != std::end(items);
}
inline bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return is_among(names, name);
}

// What `convert`, a function or a pointer to a member, gives for each item.
template <class Items, class Convert>
auto mapped(const Items& items, const Convert& convert) {
  std::vector<std::decay_t<decltype(std::invoke(convert, *std::begin(items)))>> converted;
  converted.reserve(std::size(items));
  for (const auto& item : items) converted.push_back(std::invoke(convert, item));
  return converted;
}

// Sorts, and removes repeats.
template <class Item>
void sort_distinct(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace deltalab
