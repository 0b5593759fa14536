// Shared by the tests of jobs.
#pragma once

#include "core/testing.h"
#include "formats/toml.h"
#include "jobs/result.h"

namespace deltalab {

// An experiment with no machine behind it.
inline ExperimentSource experiment_of(std::string_view toml,
                                      Families families = built_in_families()) {
  return {.settings = parse_toml(toml, "test.toml"), .families = families};
}

struct FilesInMemory final : FileSink {
  explicit FilesInMemory(const Result& result) { write_files(result, *this, {}); }
  void write(const std::string& name, std::string_view bytes) override { files[name] = bytes; }

  std::map<std::string, std::string> files;
};

inline const Column& column_of(const Result& result, const char* table, const char* column) {
  const Table* found = find_table(result.tables, table);
  if (found == nullptr) throw std::out_of_range(table);
  return found->require(column);
}

}  // namespace deltalab
