#include "core/methods.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.h"

namespace deltalab {

std::string Methods::cite(const Reference& work) {
  references.emplace_back(work.entry);
  sort_distinct(references);
  return work.short_form;
}

std::string Methods::paragraph() const { return fmt::format("{}", fmt::join(sentences, " ")); }

std::vector<std::string> swept_within(std::vector<std::string> swept, const Settings& scope,
                                      const std::string& prefix, const std::string& section) {
  std::erase_if(swept, [&](const std::string& key) {
    return key.starts_with(section) && scope.find(key.substr(section.size())) != nullptr;
  });
  for (const std::string& key : std::vector(swept))
    if (key.starts_with(prefix)) swept.push_back(section + key.substr(prefix.size()));
  return swept;
}

std::string StatedValues::operator[](const std::string& key) const {
  const Settings* value = values.find(key);
  if (value == nullptr || is_varied(key)) return "[varied]";
  if (value->is(Settings::Kind::kList)) return listed(mapped(value->items, &Settings::label));
  return value->is(Settings::Kind::kReal) ? fmt::format("{}", value->number) : value->label();
}

bool StatedValues::is_varied(const std::string& key) const {
  return std::any_of(swept.begin(), swept.end(), [&](const std::string& own) {
    return own == key || own.starts_with(key + ".");
  });
}

std::string StatedValues::count(const std::string& key, const std::string& noun) const {
  const Settings* value = values.find(key);
  if (value != nullptr && value->is(Settings::Kind::kInteger) && !is_varied(key))
    return counted(value->integer, noun);
  return fmt::format("{} {}s", (*this)[key], noun);
}

std::string StatedValues::file(const std::string& key) const {
  if (const Settings* value = values.find(key); value != nullptr && value->table) return "a table";
  const std::string name = (*this)[key];
  return name.substr(name.find_last_of("/\\") + 1);
}

}  // namespace deltalab
