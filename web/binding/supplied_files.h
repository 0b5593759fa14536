#pragma once

#include <map>
#include <memory>
#include <string>

#include "jobs/system.h"

namespace deltalab::web {

// A disk that holds only the files that came with a request. Its current folder is its root.
class SuppliedFiles final : public System {
 public:
  explicit SuppliedFiles(int64_t spare_seed) : spare_seed_(spare_seed) {}
  void add(const Path& name, std::shared_ptr<const std::string> contents);

  int64_t draw_seed() const override { return spare_seed_; }
  std::filesystem::file_type type_of(const Path& path) const override;
  ByteStream open(const Path& file, const SourcePosition& named_at) const override;
  std::vector<std::string> files_in(const Path& folder,
                                    const SourcePosition& named_at) const override;
  Path in_any_case(const Path& path) const override;
  Path absolute(const Path& path) const override { return "/" / path; }
  Path resolved(const Path& path) const override;

 private:
  int64_t spare_seed_;
  std::map<Path, std::shared_ptr<const std::string>> entries_{{"/", nullptr}};  // null for a folder
};

}  // namespace deltalab::web
