#include "host/init.h"

#include "core/errors.h"
#include "host/files.h"
#include "jobs/templates.h"

namespace deltalab {

namespace fs = std::filesystem;

std::vector<fs::path> write_template(const std::string& name, const fs::path& folder) {
  const std::map<std::string, std::string_view> files = template_files(name);
  std::vector<fs::path> written;
  std::error_code failure;
  for (const auto& [file, contents] : files) {
    written.push_back(folder / file);
    if (fs::exists(fs::symlink_status(written.back(), failure)))
      reject({}, "'{}' exists already; choose another folder", written.back().string());
  }
  fs::create_directories(folder, failure);
  if (failure) reject({}, "cannot make the folder '{}': {}", folder.string(), failure.message());
  for (const auto& [file, contents] : files) write_file(folder / file, contents);
  return written;
}

}  // namespace deltalab
