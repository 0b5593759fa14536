#include "formats/toml.h"

#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "core/memory.h"
#include "core/text.h"

namespace deltalab {
namespace {

constexpr int kDeepest = 32;

// Where the dot stands that follows the part of a key at `begin`; npos if no such thing is there.
size_t dot_after_key_part(std::string_view text, size_t begin) {
  constexpr std::string_view kBlanks = " \t";
  begin = std::min(text.find_first_not_of(kBlanks, begin), text.size());
  size_t end = begin;
  if (const std::string_view quote = text.substr(begin, 1); quote == "\"" || quote == "'") {
    for (++end; end < text.size() && text[end] != quote[0]; ++end)
      if (text[end] == '\\' && quote == "\"") ++end;
    ++end;
  } else {
    end = text.find_first_of(" \t\n.,=\"'", begin);
  }
  const size_t next = text.find_first_not_of(kBlanks, end);
  return end > begin && next != std::string::npos && text[next] == '.' ? next : std::string::npos;
}

// toml++ limits the nesting of brackets, but recurses without limit on a.b.c...
void check_dotted_keys(std::string_view text, const std::string& name) {
  std::map<size_t, int> parts_before;  // of the dots that are still to come
  for (size_t dot = text.find('.'); dot != std::string::npos; dot = text.find('.', dot + 1)) {
    const auto known = parts_before.extract(dot);
    const int parts = known.empty() ? 1 : known.mapped();
    if (parts >= kDeepest)
      reject({name, 1 + static_cast<int>(std::count(text.begin(), text.begin() + dot, '\n'))},
             "a key may have at most {} parts", kDeepest);
    int& next = parts_before[dot_after_key_part(text, dot + 1)];
    next = std::max(next, parts + 1);
  }
}

void check_toml_size(std::string_view text, const std::string& name) {
  constexpr size_t kMostBytes = 4'000'000;
  constexpr double kMemoryForEachByte = 200;  // in a list such as [1,1,1]
  if (text.size() > kMostBytes)
    reject({name}, "a TOML file may have at most {} MB; long lists belong in table files",
           kMostBytes / 1'000'000);
  require_memory(kMemoryForEachByte * text.size(), {name}, "reading this file");
}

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
  const SourcePosition where{file, static_cast<int>(node.source().begin.line)};
  if (depth > kDeepest) reject(where, "tables and lists are nested more than {} deep", kDeepest);
  Settings value;
  if (const toml::table* table = node.as_table()) {
    if (table->size() > kMostKeys)
      reject(where, "a table may have at most {}", counted(kMostKeys, "key"));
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
  check_toml_size(text, name);
  check_dotted_keys(text, name);
  try {
    return converted(toml::parse(text), name, 0);
  } catch (const toml::parse_error& error) {
    const std::vector<std::string> lines = split(text, '\n');
    const size_t line = std::clamp<size_t>(error.source().begin.line, 1, lines.size());
    reject({name, static_cast<int>(error.source().begin.line)},
           "this is not valid TOML, at column {}: {}. Text needs straight quotes (\"horse\"), "
           "numbers a decimal point (0.5), and paths forward slashes{}",
           error.source().begin.column, error.description(),
           pasted_character_hint(lines[line - 1]));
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
