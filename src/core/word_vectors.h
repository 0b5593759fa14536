// A file of word vectors may have millions of rows, so only those of the wanted words are kept.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/table.h"

namespace deltalab {

struct WantedWords {
  static constexpr size_t kAnyNumber = std::numeric_limits<size_t>::max();

  std::vector<std::string> names;
  // A file with no more words than this is wanted whole.
  size_t all_up_to = 0;

  void add(const WantedWords& more);
};

// Millions of names, in little more memory than their letters take. None may hold a line feed.
class NameList {
 public:
  void add(std::string_view name);
  size_t size() const { return size_; }
  void for_each(const std::function<void(std::string_view)>& visit) const;

  // The near_spellings of all `names` in this list, together.
  std::vector<std::string> near_any(std::span<const std::string> names) const;

 private:
  std::vector<std::string> blocks_;
  size_t size_ = 0;
};

struct WordVectors {
  // The wanted rows in the file's order: a column of words, then one of reals for each dimension.
  // A word that the file repeats has several rows.
  Table table;
  bool is_whole = false;
  NameList names;  // of all the file's rows
};

}  // namespace deltalab
