#include "core/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace deltalab {
namespace {

// Insertions, deletions, substitutions and swaps of neighbours each cost 1.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> older(b.size() + 1);
  std::vector<size_t> above(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(above.begin(), above.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
    older.swap(above);
    above.swap(row);
  }
  return above[b.size()];
}

// Whether `longer` is `name` followed or preceded by a separate word.
bool qualifies(std::string_view longer, std::string_view name) {
  constexpr std::string_view kJoints = "_ (-.";
  if (name.empty() || longer.size() <= name.size()) return false;
  return (longer.starts_with(name) && kJoints.find(longer[name.size()]) != std::string::npos) ||
         (longer.ends_with(name) &&
          kJoints.find(longer[longer.size() - name.size() - 1]) != std::string::npos);
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered)
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  return lowered;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return {};
  // Only later versions of fast_float call it an error when a number such as 1e-999 rounds to 0.
  if (number == 0 && text.find_first_of("123456789") < text.find_first_of("eE")) return {};
  return number;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator)
      parts.emplace_back();
    else
      parts.back() += c;
  }
  return parts;
}

std::vector<std::string> near_spellings(std::string_view name, std::span<const std::string> known,
                                        size_t most) {
  constexpr size_t kLongestCompared = 100;
  if (name.size() > kLongestCompared) return {};
  const std::string wanted = lower_case(name);
  const size_t allowed = std::clamp<size_t>(wanted.size() / 3, 1, 3);
  std::vector<std::pair<size_t, size_t>> distance_and_index;
  for (size_t index = 0; index < known.size(); ++index) {
    if (known[index].size() > kLongestCompared) continue;
    const std::string candidate = lower_case(known[index]);
    const size_t distance = qualifies(candidate, wanted) ? 0 : edit_distance(wanted, candidate);
    if (distance <= allowed) distance_and_index.emplace_back(distance, index);
  }
  std::sort(distance_and_index.begin(), distance_and_index.end());
  std::vector<std::string> nearest;
  for (const auto& [distance, index] : distance_and_index)
    if (nearest.size() < most && distance == distance_and_index[0].first &&
        std::find(nearest.begin(), nearest.end(), known[index]) == nearest.end())
      nearest.push_back(known[index]);
  return nearest;
}

std::string did_you_mean(std::string_view name, std::span<const std::string> known, size_t most) {
  std::vector<std::string> nearest = near_spellings(name, known, most);
  if (nearest.empty()) return "";
  for (std::string& candidate : nearest) candidate = fmt::format("'{}'", candidate);
  return fmt::format("; did you mean {}?", listed(nearest, "or"));
}

std::string pasted_character_hint(std::string_view text) {
  // The hyphen, the no-break hyphen, the figure, en and em dashes, and the minus sign.
  for (const std::string_view dash : {"\u2010", "\u2011", "\u2012", "\u2013", "\u2014", "\u2212"})
    if (text.find(dash) != std::string::npos)
      return fmt::format(
          "; '{}' is a typeset dash, as comes from a PDF or a word processor: type a plain hyphen "
          "(-) in its place",
          dash);
  if (text.find("\ufb01") != std::string::npos)
    return "; '\ufb01' is a single typeset character, as comes from a PDF: type f and i in its "
           "place";
  return "";
}

std::string distinct_name(const std::string& name,
                          const std::function<bool(const std::string&)>& is_taken) {
  std::string unused = name;
  for (int number = 2; is_taken(unused); ++number) unused = fmt::format("{}_{}", name, number);
  return unused;
}

std::string listed(std::span<const std::string> items, std::string_view last_joint, size_t most) {
  std::string text;
  for (size_t i = 0; i < std::min(items.size(), most); ++i) {
    if (i > 0) text += i + 1 == items.size() ? fmt::format(" {} ", last_joint) : ", ";
    text += items[i];
  }
  if (items.size() > most) text += fmt::format(" {} {} more", last_joint, items.size() - most);
  return text;
}

std::string counted(int64_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (int at = static_cast<int>(digits.size()) - 3; at > (count < 0 ? 1 : 0); at -= 3)
    digits.insert(at, ",");
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string loose_name(std::string (*fold)(std::string_view), std::string_view name) {
  std::string loose = fold(name);
  std::replace(loose.begin(), loose.end(), ' ', '_');
  return loose;
}

}  // namespace deltalab
