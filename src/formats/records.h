// Rows that name their own cells, as logs and JSON have them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/sheet.h"

namespace deltalab {

class Records {
 public:
  explicit Records(std::string file) : file_(std::move(file)) {}

  size_t size() const { return rows_.size(); }
  void add_row(int line) { rows_.push_back({.line = line}); }
  bool has(size_t row, const std::string& name) const;
  void set(size_t row, const std::string& name, std::string value);

  // With a header of the names, in the order in which they were first set.
  Sheet sheet() &&;

 private:
  std::string file_;
  std::map<std::string, size_t> places_;
  SheetRow header_{.line = 1};
  std::vector<SheetRow> rows_;
};

}  // namespace deltalab
