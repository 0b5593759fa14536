// Each key of an experiment is declared once, as a Parameter. Validation, --set, sweeps, fitting,
// run.json and the reference page all work from that declaration.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/settings.h"

namespace deltalab {

// The forms that a value may take; combine them with |.
enum Accepts : unsigned {
  kChoice = 0,  // nothing but one of Parameter::choices
  kBoolean = 1U << 0U,
  kInteger = 1U << 1U,
  kNumber = 1U << 2U,
  kText = 1U << 3U,
  kFile = 1U << 4U,      // a path relative to the experiment file, or a DataFrame
  kTextList = 1U << 5U,  // whole numbers among the items count as their digits
  kIntegerList = 1U << 6U,
  kNumberList = 1U << 7U,
  kSection = 1U << 8U,  // a table whose keys the user chooses; its reader checks the contents
};

// Inclusive bounds on a number, or on each number of a list.
struct Range {
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
  bool above_least = false;  // `least` itself is out
};

// Holds when the parameter `key`, which must be declared earlier, has one of `values`.
struct Condition {
  std::string key;
  std::vector<std::string> values;
};

struct ConditionalDefault {
  Condition when;
  Settings value;
};

// Where a fit looks for a key's value, unless it is told.
struct SearchRange {
  double low = 0;
  double high = 0;
  bool prefers_errors = false;  // error rates identify it better than times do
};

// What a value holds, where its form does not say. A form offers its controls by this.
enum class Holds {
  kOther,
  kRows,        // a kFile that is a table, of a kind that a user may type
  kNamedLists,  // a kSection whose entries are lists of names, such as sets of words
  kDataColumn,  // the name of a column of data.file
};

struct Parameter {
  std::string key;  // "model.noise"
  unsigned accepts = kChoice;
  std::vector<std::string> choices;  // words that are accepted beside those forms
  Range range;
  Settings fallback;                           // the default; none leaves the key unset
  std::vector<ConditionalDefault> exceptions;  // the first that holds replaces `fallback`
  Condition only_when;                         // where it does not hold, giving the key is an error
  std::string help;
  std::optional<SearchRange> search;  // only if the key can be fitted
  std::string entries_like;  // of a kSection: the section whose keys each of its entries takes
  std::string label;         // only of the few keys that a form shows first: what it calls them
  Holds holds = Holds::kOther;
  std::vector<std::string> built_in;  // of a kFile: bundled files that suit it, as "builtin:..."

  // "a whole number from 1 to 100, or "all"": for errors and the reference page.
  std::string describe_values() const;
};

// Appends `more` to `declared`.
void declare(std::vector<Parameter>& declared, const std::vector<Parameter>& more);

// Null if `key` is not declared.
const Parameter* find_parameter(std::span<const Parameter> declared, std::string_view key);

// Validated values with defaults filled in. Asking for an undeclared key is a logic_error.
class Parameters {
 public:
  // Throws InputError for an unknown key, a wrong form, a value out of range, or a key that does
  // not apply. Keys whose Condition is on one of `varying` are dropped where they do not apply,
  // since they serve other points of a sweep. `declared` must outlive the result.
  Parameters(Settings written, std::span<const Parameter> declared,
             std::vector<std::string> varying = {});

  // Other values under the same declarations, at the same point of a sweep.
  Parameters rewritten(Settings written, std::span<const std::string> also_varying = {}) const;

  // Kind::kNone if unset. For a default, `where` is the section that would hold the key.
  const Settings& operator[](std::string_view key) const;
  bool has(std::string_view key) const { return (*this)[key].given(); }
  // Null if it is unset or undeclared, as a key of another model may be.
  const Settings* find(std::string_view key) const;
  // Whether the user gave the value.
  bool is_explicit(std::string_view key) const { return written_.find(key) != nullptr; }
  // Whether the key has other values at other points of a sweep.
  bool varies(std::string_view key) const {
    return std::find(varying_.begin(), varying_.end(), key) != varying_.end();
  }

  // An unset key is an InputError that asks for it.
  const Settings& require(std::string_view key) const;
  bool boolean(std::string_view key) const { return require(key).integer != 0; }
  int64_t integer(std::string_view key) const { return require(key).integer; }
  double number(std::string_view key) const { return require(key).number; }
  const std::string& text(std::string_view key) const { return require(key).text; }
  const SourcePosition& where(std::string_view key) const { return (*this)[key].where; }

  // The enumerator at the place of the value among the key's choices.
  template <class Enum>
  Enum choice(std::string_view key) const {
    const std::vector<std::string>& choices = declared_[index_of(key)].choices;
    return static_cast<Enum>(std::find(choices.begin(), choices.end(), text(key)) -
                             choices.begin());
  }

  // Why the key does not apply; null if it does. Conditions chain: where its own is on a key that
  // does not apply either, this is the reason for that.
  const Condition* unmet_condition(const Parameter& parameter) const;

  // What the key would be if it were not given. It must apply.
  Settings default_of(const Parameter& parameter) const;

  // What the user wrote, in canonical spelling.
  const Settings& written() const { return written_; }
  std::span<const Parameter> declared() const { return declared_; }
  // Every key that has a value, as a tree.
  Settings resolved() const;

 private:
  size_t index_of(std::string_view key) const;
  bool holds(const Condition& condition) const;
  Settings resolve(const Parameter& parameter) const;

  Settings written_;
  std::span<const Parameter> declared_;
  std::vector<std::string> varying_;
  std::vector<Settings> values_;  // parallel to declared_
};

// Replaces `familiarization` by `familiarisation`.
std::string canonical_spelling(std::string text);

}  // namespace deltalab
