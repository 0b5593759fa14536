// Patterns that `only` leaves out of every phase. That may be meant, or may be a slip in a cell.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/inputs.h"
#include "families/tlearn/files/pattern_files.h"

namespace deltalab::tlearn {

class UntrainedLabels {
 public:
  // `trained` holds the patterns that `only` chose from `whole`.
  void add_phase(const Material& whole, const Material& trained, const Settings& only);
  // For each column that patterns were chosen by, the values that no phase trains on.
  void note(Inputs& inputs) const;

 private:
  std::map<std::pair<std::string, std::string>, Column> columns_;  // by file and name
  std::map<std::string, std::set<size_t>> trained_rows_;           // by file
};

}  // namespace deltalab::tlearn
