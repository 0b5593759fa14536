#include "core/idle_keys.h"

#include <algorithm>

#include "core/text.h"

namespace deltalab {
namespace {

std::vector<IdleRule> dropped_keys(const Parameters& parameters) {
  std::vector<IdleRule> rules;
  for (const Parameter& parameter : parameters.declared())
    if (const Condition* unmet = parameters.unmet_condition(parameter);
        unmet != nullptr && parameters.is_explicit(parameter.key))
      rules.push_back({true,
                       {parameter.key},
                       fmt::format("{} is {}", unmet->key, parameters[unmet->key].to_toml())});
  return rules;
}

bool is_switch_at_default(const Parameters& parameters, const std::string& key) {
  const Parameter* parameter = find_parameter(parameters.declared(), key);
  if (parameter == nullptr || !parameter->fallback.is(Settings::Kind::kBoolean)) return false;
  return parameters.written().find(key)->to_toml() == parameter->fallback.to_toml();
}

}  // namespace

std::string why_idle(std::span<const IdleRule> rules, const std::string& key) {
  for (const IdleRule& rule : rules)
    if (rule.holds && is_among(rule.keys, key)) return rule.because;
  return "";
}

std::vector<std::string> idle_warnings(std::span<const IdleRule> rules,
                                       const std::function<bool(const std::string&)>& is_given) {
  std::vector<std::string> sentences;
  std::vector<std::string> named;
  for (const IdleRule& rule : rules) {
    const size_t before = named.size();
    for (const std::string& key : rule.keys)
      if (rule.holds && is_given(key) && !is_among(named, key)) named.push_back(key);
    if (const auto keys = std::span(named).subspan(before); !keys.empty())
      sentences.push_back(fmt::format("{} {} no effect, because {}", listed(keys),
                                      keys.size() == 1 ? "has" : "have", rule.because));
  }
  return sentences;
}

std::vector<IdleRule> idle_table_keys(const std::string& section,
                                      std::span<const Settings> values) {
  bool any_file = false;
  bool all_text = true;
  bool all_workbooks = true;
  for (const Settings& value : values) {
    if (!value.is(Settings::Kind::kText)) continue;
    const std::string name = lower_case(value.text);
    any_file = true;
    all_text = all_text && (name.ends_with(".csv") || name.ends_with(".tsv"));
    all_workbooks = all_workbooks && name.ends_with(".xlsx");
  }
  const std::string sheet = section + ".sheet";
  const std::string encoding = section + ".encoding";
  const std::string delimiter = section + ".delimiter";
  return {{!any_file,
           {encoding, delimiter, section + ".decimal", sheet, section + ".header_line"},
           fmt::format("[{}] reads no table from a file", section)},
          {all_text, {sheet}, "the file is text, and only a workbook has sheets"},
          {all_workbooks, {encoding, delimiter}, "the file is a workbook, not text"}};
}

void IdleKeyWatch::add_point(const Parameters& parameters, std::vector<IdleRule> rules) {
  constexpr size_t kMostReasons = 3;
  for (IdleRule& rule : dropped_keys(parameters)) rules.push_back(std::move(rule));
  if (!has_points_)
    for (const IdleRule& rule : rules)
      for (const std::string& key : rule.keys)
        if (parameters.is_explicit(key)) suspects_.push_back({key});
  has_points_ = true;

  std::erase_if(suspects_, [&](const Suspect& suspect) {
    return !parameters.is_explicit(suspect.key) || why_idle(rules, suspect.key).empty();
  });
  for (Suspect& suspect : suspects_) {
    const std::string reason = why_idle(rules, suspect.key);
    if (suspect.reasons.size() < kMostReasons && !is_among(suspect.reasons, reason))
      suspect.reasons.push_back(reason);
    suspect.is_asked_for = suspect.is_asked_for || !is_switch_at_default(parameters, suspect.key);
  }
}

std::vector<std::string> IdleKeyWatch::warnings() const {
  std::vector<IdleRule> rules;
  for (const Suspect& suspect : suspects_) {
    if (!suspect.is_asked_for) continue;
    const std::string because = listed(suspect.reasons, "or");
    auto same = std::find_if(rules.begin(), rules.end(),
                             [&](const IdleRule& rule) { return rule.because == because; });
    if (same == rules.end()) same = rules.insert(same, {true, {}, because});
    same->keys.push_back(suspect.key);
  }
  return idle_warnings(rules, [](const std::string& /*key*/) { return true; });
}

}  // namespace deltalab
