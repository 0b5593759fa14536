// Names and lists as they appear in messages.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/lists.h"

namespace deltalab {

// Lowers A-Z only.
std::string lower_case(std::string_view text);
// Raises a first letter from a to z.
std::string capitalised(std::string text);

// The whole of `text` as a finite number with a decimal point, whatever the locale.
std::optional<double> parse_number(std::string_view text);

std::vector<std::string> split(std::string_view text, char separator);

// Up to `most` of `known` that `name` may be a slip for, nearest first: those a few edits away,
// and those that only add a qualifier to it, as `bat_(animal)` does to `bat`.
std::vector<std::string> near_spellings(std::string_view name, std::span<const std::string> known,
                                        size_t most = 3);

// "; did you mean 'a' or 'b'?", or nothing if no name is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> known,
                         size_t most = 3);

// "; '–' is a dash ...", if `text` has a character that typesetting puts in place of a plain one,
// and that comes along when text is copied from a PDF. Otherwise nothing.
std::string pasted_character_hint(std::string_view text);

// `name`, or if that is taken, the first of NAME_2, NAME_3, ... that is not.
std::string distinct_name(const std::string& name,
                          const std::function<bool(const std::string&)>& is_taken);

// "a, b and c"; past `most` items, "a, b and 7 more".
std::string listed(std::span<const std::string> items, std::string_view last_joint = "and",
                   size_t most = 40);

// "1 word", "1,200 words". For nouns whose plural takes an s.
std::string counted(int64_t count, std::string_view noun);

// What is left of a name when the choice between a space and an underscore does not count, nor what
// `fold` takes away, such as letter case.
std::string loose_name(std::string (*fold)(std::string_view), std::string_view name);

}  // namespace deltalab
