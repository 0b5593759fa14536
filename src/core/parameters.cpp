#include "core/parameters.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"

namespace deltalab {
namespace {

using Kind = Settings::Kind;

std::string describe_range(const Range& range) {
  const bool has_least = std::isfinite(range.least);
  const bool has_most = std::isfinite(range.most);
  if (range.above_least)
    return has_most ? fmt::format(" above {} and at most {}", range.least, range.most)
                    : fmt::format(" above {}", range.least);
  if (has_least && has_most) return fmt::format(" from {} to {}", range.least, range.most);
  if (has_least) return fmt::format(" of at least {}", range.least);
  return has_most ? fmt::format(" of at most {}", range.most) : "";
}

bool fits_number(const Settings& value, const Range& range, bool whole) {
  if (!value.is_number() || !std::isfinite(value.number)) return false;
  if (whole && (value.number != std::floor(value.number) || std::abs(value.number) > 0x1p53))
    return false;
  return value.number >= range.least && value.number <= range.most &&
         (!range.above_least || value.number > range.least);
}

bool fits_item(const Settings& item, const Parameter& parameter) {
  return ((parameter.accepts & kTextList) && (item.is(Kind::kText) || item.is(Kind::kInteger))) ||
         ((parameter.accepts & kIntegerList) && fits_number(item, parameter.range, true)) ||
         ((parameter.accepts & kNumberList) && fits_number(item, parameter.range, false));
}

bool fits(const Settings& value, const Parameter& parameter) {
  const unsigned accepts = parameter.accepts;
  switch (value.kind) {
    case Kind::kBoolean:
      return accepts & kBoolean;
    case Kind::kInteger:
    case Kind::kReal:
      return (accepts & (kInteger | kNumber)) &&
             fits_number(value, parameter.range, !(accepts & kNumber));
    case Kind::kText:
      return (accepts & (kText | kFile)) ||
             is_among(parameter.choices, canonical_spelling(value.text));
    case Kind::kList:
      return (accepts & (kTextList | kIntegerList | kNumberList)) &&
             std::all_of(value.items.begin(), value.items.end(),
                         [&](const Settings& item) { return fits_item(item, parameter); });
    case Kind::kSection:
      return accepts & kSection;
    case Kind::kTable:
      return accepts & kFile;
    case Kind::kNone:
      break;
  }
  return false;
}

// Makes 6.0 readable as an integer, and 6 as text in a list of words.
void normalise(Settings& value, const Parameter& parameter) {
  if (value.is(Kind::kList))
    for (Settings& item : value.items) normalise(item, parameter);
  if (value.is(Kind::kReal) && !(parameter.accepts & (kNumber | kNumberList))) {
    value.kind = Kind::kInteger;
    value.integer = static_cast<int64_t>(value.number);
  }
  if (value.is(Kind::kInteger)) value.text = value.label();
  if (value.is(Kind::kText) && is_among(parameter.choices, canonical_spelling(value.text)))
    value.text = canonical_spelling(value.text);
}

std::string suggest_value(const Settings& value, const Parameter& parameter) {
  if (!value.is(Kind::kText)) return "";
  if (std::string hint = pasted_character_hint(value.text); !hint.empty()) return hint;
  const std::string choice = did_you_mean(value.text, parameter.choices, 1);
  return choice.empty() && (parameter.accepts & kTextList)
             ? R"(; a list is written ["a", "b"], or ["a"])"
             : choice;
}

Settings checked(Settings value, const Parameter& parameter) {
  if (!fits(value, parameter)) {
    constexpr size_t kLongestQuoted = 80;
    const std::string quoted = value.to_toml();
    reject(value.where, "{} must be {}, not {}{}", parameter.key, parameter.describe_values(),
           quoted.size() > kLongestQuoted ? "what is given here" : quoted,
           suggest_value(value, parameter));
  }
  normalise(value, parameter);
  return value;
}

// Suggests a key of the same section first, then one of that name in another section.
std::string suggest_key(const std::string& prefix, const std::string& name,
                        std::span<const Parameter> declared) {
  std::vector<std::string> siblings;
  std::vector<std::string> namesakes;
  for (const Parameter& parameter : declared) {
    if (parameter.key == name || parameter.key.ends_with("." + name))
      namesakes.push_back(fmt::format("'{}'", parameter.key));
    if (!parameter.key.starts_with(prefix)) continue;
    const std::string sibling = split(parameter.key.substr(prefix.size()), '.')[0];
    if (!is_among(siblings, sibling)) siblings.push_back(sibling);
  }
  if (const auto nearest = near_spellings(name, siblings, 1); !nearest.empty())
    return fmt::format("did you mean '{}{}'?", prefix, nearest[0]);
  if (namesakes == std::vector{fmt::format("'{}'", name)})
    return fmt::format("'{}' goes at the top of the file, above every [section]", name);
  if (!namesakes.empty()) return fmt::format("did you mean {}?", listed(namesakes, "or"));
  return fmt::format("the keys here are {}", listed(siblings));
}

void check_keys(Settings& section, const std::string& prefix, std::span<const Parameter> declared) {
  for (Settings& entry : section.items) {
    entry.key = canonical_spelling(entry.key);
    const std::string path = prefix + entry.key;
    if (section.entry(entry.key) != &entry) reject(entry.where, "{} is given twice", path);
    if (entry.key.find('.') != std::string::npos)
      reject(entry.where, "write the key '{}' without quotes, which only [sweep] takes", entry.key);

    const auto is_inside = [&](const Parameter& parameter) {
      return parameter.key.starts_with(path) && parameter.key[path.size()] == '.';
    };
    if (find_parameter(declared, path) != nullptr) continue;
    if (std::none_of(declared.begin(), declared.end(), is_inside))
      reject(entry.where, "unknown key '{}'; {}", path, suggest_key(prefix, entry.key, declared));
    if (!entry.is(Kind::kSection))
      reject(entry.where, "{} must be a table of keys, written [{}] or {{ ... }}", path, path);
    check_keys(entry, path + ".", declared);
  }
}

SourcePosition enclosing_position(const Settings& written, std::string_view key) {
  for (size_t dot = key.rfind('.'); dot != std::string::npos; dot = key.rfind('.')) {
    key = key.substr(0, dot);
    if (const Settings* section = written.find(key)) return section->where;
  }
  return {written.where.file};
}

std::vector<std::string> quoted_all(std::span<const std::string> words) {
  return mapped(words, [&](const std::string& word) { return Settings(word).to_toml(); });
}

}  // namespace

std::string canonical_spelling(std::string text) {
  if (const size_t at = text.find("familiarization"); at != std::string::npos)
    text.replace(at, std::string_view("familiarisation").size(), "familiarisation");
  return text;
}

std::string Parameter::describe_values() const {
  std::vector<std::string> forms = quoted_all(choices);
  const std::string bounds = describe_range(range);
  if (accepts & kBoolean) forms.emplace_back("true or false");
  if (accepts & kInteger) forms.push_back("a whole number" + bounds);
  if (accepts & kNumber) forms.push_back("a number" + bounds);
  if (accepts & kText) forms.emplace_back("text in quotes");
  if (accepts & kFile) forms.emplace_back("a file's name");
  if (accepts & kTextList) forms.emplace_back("a list of names");
  if (accepts & kIntegerList) forms.push_back("a list of whole numbers" + bounds);
  if (accepts & kNumberList) forms.push_back("a list of numbers" + bounds);
  if (accepts & kSection) forms.emplace_back("a table of keys");
  return listed(forms, "or");
}

void declare(std::vector<Parameter>& declared, const std::vector<Parameter>& more) {
  declared.insert(declared.end(), more.begin(), more.end());
}

const Parameter* find_parameter(std::span<const Parameter> declared, std::string_view key) {
  for (const Parameter& parameter : declared)
    if (parameter.key == key) return &parameter;
  return nullptr;
}

Parameters::Parameters(Settings written, std::span<const Parameter> declared,
                       std::vector<std::string> varying)
    : written_(std::move(written)), declared_(declared), varying_(std::move(varying)) {
  check_keys(written_, "", declared);
  values_.reserve(declared.size());
  for (const Parameter& parameter : declared) values_.push_back(resolve(parameter));
}

Parameters Parameters::rewritten(Settings written,
                                 std::span<const std::string> also_varying) const {
  std::vector<std::string> varying = varying_;
  varying.insert(varying.end(), also_varying.begin(), also_varying.end());
  return {std::move(written), declared_, std::move(varying)};
}

const Condition* Parameters::unmet_condition(const Parameter& parameter) const {
  const Condition& own = parameter.only_when;
  if (own.key.empty() || holds(own)) return nullptr;
  const Condition* outer = unmet_condition(declared_[index_of(own.key)]);
  return outer != nullptr ? outer : &own;
}

Settings Parameters::resolve(const Parameter& parameter) const {
  const Condition* unmet = unmet_condition(parameter);
  const Settings* given = written_.find(parameter.key);
  if (given != nullptr && unmet == nullptr) return checked(*given, parameter);
  if (given != nullptr && !is_among(varying_, unmet->key))
    reject(given->where, "{} applies only when {} is {}", parameter.key, unmet->key,
           unmet->values == std::vector{std::string()} ? "not given"
                                                       : listed(quoted_all(unmet->values), "or"));

  Settings value = unmet == nullptr ? default_of(parameter) : Settings();
  return value.placed_at(enclosing_position(written_, parameter.key));
}

Settings Parameters::default_of(const Parameter& parameter) const {
  const auto exception =
      std::find_if(parameter.exceptions.begin(), parameter.exceptions.end(),
                   [&](const ConditionalDefault& other) { return holds(other.when); });
  return exception == parameter.exceptions.end() ? parameter.fallback : exception->value;
}

bool Parameters::holds(const Condition& condition) const {
  return is_among(condition.values, values_.at(index_of(condition.key)).label());
}

size_t Parameters::index_of(std::string_view key) const {
  if (const Parameter* parameter = find_parameter(declared_, key))
    return parameter - declared_.data();
  throw std::logic_error(fmt::format("the parameter {} is not declared", key));
}

const Settings& Parameters::operator[](std::string_view key) const {
  return values_[index_of(key)];
}

const Settings* Parameters::find(std::string_view key) const {
  return find_parameter(declared_, key) != nullptr && has(key) ? &(*this)[key] : nullptr;
}

const Settings& Parameters::require(std::string_view key) const {
  const size_t index = index_of(key);
  if (!values_[index].given())
    reject(values_[index].where, "{} is missing; it must be {}", key,
           declared_[index].describe_values());
  return values_[index];
}

Settings Parameters::resolved() const {
  Settings tree = Settings::section();
  for (size_t index = 0; index < declared_.size(); ++index)
    if (values_[index].given()) tree.set(declared_[index].key, values_[index]);
  return tree;
}

}  // namespace deltalab
