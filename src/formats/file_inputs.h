#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "base/inputs.h"

namespace deltalab {

// Inputs from a folder, or built in ("builtin:everyday.csv"). Each file is read once, so a run
// cannot see two versions of it.
class FileInputs final : public Inputs {
 public:
  using Contents = std::map<std::string, std::shared_ptr<const std::string>>;

  // Files in `supplied`, by the names that the experiment uses, are not looked for on disk.
  explicit FileInputs(std::filesystem::path folder = {}, Contents supplied = {});

  std::shared_ptr<const Table> table(const Settings& file, const TableOptions& options) override;
  std::shared_ptr<const std::string> bytes(const Settings& file) override;
  bool exists(const Settings& file) override;
  std::optional<std::vector<std::string>> files_in(const Settings& folder) override;

  // The files that have been read.
  const Contents& used() const { return used_; }

 private:
  std::filesystem::path folder_;
  Contents supplied_;
  Contents used_;
};

}  // namespace deltalab
