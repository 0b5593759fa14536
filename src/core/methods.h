// A paragraph for a paper's method section, and the works that it cites.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "core/settings.h"

namespace deltalab {

struct Reference {
  const char* short_form;  // "Seip (2015)"
  const char* entry;       // for the list of references
};

struct Methods {
  std::vector<std::string> sentences;
  std::vector<std::string> references;
  bool has_many_seeds = false;  // so that the record's seed is not the one to name

  template <class... Args>
  void say(fmt::format_string<Args...> sentence, Args&&... args) {
    sentences.push_back(fmt::format(sentence, std::forward<Args>(args)...));
  }
  // Lists the work, and returns its short form.
  std::string cite(const Reference& work);
  std::string paragraph() const;
};

// The swept keys as a group or a phase sees them: its own, which begin with `prefix`, belong in
// `section`, and those that it replaces no longer vary.
std::vector<std::string> swept_within(std::vector<std::string> swept, const Settings& scope,
                                      const std::string& prefix, const std::string& section);

// Resolved values, as a paragraph gives them. A key that a sweep varies has no one value.
struct StatedValues {
  Settings values;
  std::vector<std::string> swept;

  // The value; "[varied]" if there is none.
  std::string operator[](const std::string& key) const;
  bool is_varied(const std::string& key) const;
  // Whether the key has a value, or is varied.
  bool has(const std::string& key) const { return values.find(key) != nullptr || is_varied(key); }
  // Whether it has one other than these, or is varied.
  bool differs_from(const std::string& key, const std::string& usual) const {
    return has(key) && (*this)[key] != usual;
  }
  // "6 cycles", "1 cycle" or "[varied] cycles".
  std::string count(const std::string& key, const std::string& noun) const;
  // The name of a file without its folders, or "a table" for a data frame.
  std::string file(const std::string& key) const;
};

}  // namespace deltalab
