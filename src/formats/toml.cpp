#include "formats/toml.h"

#include <toml++/toml.h>

#include <algorithm>

namespace deltalab {
namespace {

Settings converted(const toml::node& node, const std::string& file, int depth);

Settings converted_table(const toml::table& table, const std::string& file, int depth) {
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
  std::sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  Settings section = Settings::section();
  for (const auto& [key, value] : entries)
    section.items.emplace_back(converted(*value, file, depth + 1)).key = key->str();
  return section;
}

Settings converted(const toml::node& node, const std::string& file, int depth) {
  constexpr int kDeepest = 32;
  const SourcePosition where{file, static_cast<int>(node.source().begin.line)};
  if (depth > kDeepest) reject(where, "tables and lists are nested more than {} deep", kDeepest);
  Settings value;
  if (const toml::table* table = node.as_table()) {
    value = converted_table(*table, file, depth);
  } else if (const toml::array* array = node.as_array()) {
    value = Settings::list();
    for (const toml::node& item : *array) value.items.push_back(converted(item, file, depth + 1));
  } else if (node.is_string()) {
    value = node.as_string()->get();
  } else if (node.is_integer()) {
    value = node.as_integer()->get();
  } else if (node.is_floating_point()) {
    value = node.as_floating_point()->get();
  } else if (node.is_boolean()) {
    value = node.as_boolean()->get();
  } else {
    reject(where, "no key takes a date or a time; if this is text, put it in quotes");
  }
  value.where = where;
  return value;
}

}  // namespace

Settings parse_toml(std::string_view text, const std::string& name) {
  try {
    return converted(toml::parse(text), name, 0);
  } catch (const toml::parse_error& error) {
    reject({name, static_cast<int>(error.source().begin.line)},
           "this is not valid TOML, at column {}: {}. Text needs straight quotes (\"horse\"), "
           "numbers a decimal point (0.5), and paths forward slashes",
           error.source().begin.column, error.description());
  }
}

Settings parse_value(const std::string& text, const SourcePosition& where) {
  try {
    return parse_toml("value = " + text, where.file).items.at(0).placed_at(where);
  } catch (const InputError&) {
    return Settings(text).placed_at(where);
  }
}

}  // namespace deltalab
