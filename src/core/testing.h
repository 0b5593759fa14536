// Shared by the tests of every layer.
#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <initializer_list>
#include <map>
#include <string>
#include <utility>

#include "core/inputs.h"
#include "core/simd.h"
#include "core/text.h"

namespace deltalab {

// Runs `check` once on each SIMD target that this machine has. Under a sanitizer, where kernels
// are far slower, only on the widest.
template <class Check>
void on_every_target(const Check& check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    check();
    if (std::getenv("DELTALAB_SANITIZED") != nullptr) break;
  }
  hwy::SetSupportedTargetsForTest(0);
}

// `compute` must give equal results on all the targets of one arithmetic class.
template <class Compute>
void expect_one_result_for_each_class(const Compute& compute) {
  std::map<std::string, decltype(compute())> first_of_class;
  on_every_target([&] {
    const auto result = compute();
    EXPECT_TRUE(first_of_class.try_emplace(arithmetic_class(), result).first->second == result);
  });
}

// The message of the InputError that `action` throws; "no error" if it throws none.
template <class Action>
std::string input_error_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

// As if the entries stood on lines 1, 2, ... of test.toml.
inline Settings settings_of(std::initializer_list<std::pair<const char*, Settings>> entries) {
  Settings tree = Settings::section().placed_at({"test.toml"});
  int line = 0;
  for (auto [path, value] : entries) tree.set(path, value.placed_at({"test.toml", ++line}));
  return tree;
}

// A table of text from lines of cells between commas. There is no quoting.
inline Table table_of(const std::string& name, const std::string& csv) {
  Table table{.name = name, .header_line = 1};
  int line = 0;
  for (const std::string& row : split(csv, '\n')) {
    const std::vector<std::string> cells = split(row, ',');
    if (++line == 1) {
      for (const std::string& cell : cells) table.columns.push_back({cell, ColumnType::kText});
    } else if (!row.empty()) {
      for (size_t i = 0; i < table.columns.size(); ++i) table.columns[i].add_text(cells.at(i));
      table.lines.push_back(line);
    }
  }
  return table;
}

class InputsInMemory : public Inputs {
 public:
  std::map<std::string, std::string> files;

  std::shared_ptr<const Table> table(const Settings& file,
                                     const TableOptions& /*options*/) override {
    if (file.table) return file.table;
    return std::make_shared<const Table>(table_of(file.text, *bytes(file)));
  }
  std::shared_ptr<const std::string> bytes(const Settings& file) override {
    if (!exists(file)) reject(file.where, "cannot read '{}'", file.text);
    return std::make_shared<const std::string>(files.at(file.text));
  }
  bool exists(const Settings& file) override { return files.contains(file.text); }
};

// The path of a file among other people's data. Tests run in the project's root.
inline std::string shared_data(const std::string& name) {
  const char* folder = std::getenv("DELTALAB_DATA");
  return std::string(folder != nullptr ? folder : "../shared/data") + "/" + name;
}

}  // namespace deltalab
