#include "bundled/bundled.h"

#include <set>

#include "core/embedded.h"

namespace deltalab {

// Written by deltalab_embed.
std::vector<EmbeddedFile> data_files();
std::vector<EmbeddedFile> studies_files();
std::vector<EmbeddedFile> templates_files();

namespace {

std::vector<EmbeddedFile> all_files() {
  std::vector<EmbeddedFile> all;
  for (const auto& files : {data_files(), studies_files(), templates_files()})
    all.insert(all.end(), files.begin(), files.end());
  return all;
}

}  // namespace

std::optional<std::string_view> bundled_file(std::string_view path) {
  for (const EmbeddedFile& file : all_files())
    if (file.path == path) return file.contents;
  return {};
}

std::vector<std::string> bundled_entries(std::string_view folder) {
  const std::string prefix = std::string(folder) + "/";
  std::set<std::string> names;
  for (const EmbeddedFile& file : all_files()) {
    if (!file.path.starts_with(prefix)) continue;
    const std::string_view inner = file.path.substr(prefix.size());
    names.emplace(inner.substr(0, inner.find('/')));
  }
  return {names.begin(), names.end()};
}

}  // namespace deltalab
