#include "supplied_files.h"

#include <algorithm>

#include "core/text.h"

namespace deltalab::web {

using std::filesystem::file_type;

void SuppliedFiles::add(const Path& name, std::shared_ptr<const std::string> contents) {
  entries_[resolved(name)] = std::move(contents);
  for (Path inner = resolved(name); inner.has_relative_path(); inner = inner.parent_path())
    entries_.try_emplace(inner.parent_path());
}

file_type SuppliedFiles::type_of(const Path& path) const {
  const auto entry = entries_.find(resolved(path));
  if (path.empty() || entry == entries_.end()) return file_type::not_found;
  return entry->second ? file_type::regular : file_type::directory;
}

ByteStream SuppliedFiles::open(const Path& file, const SourcePosition& named_at) const {
  if (type_of(file) != file_type::regular) return System::open(file.lexically_normal(), named_at);
  return {entries_.at(resolved(file)), file.lexically_normal().string(), named_at};
}

std::vector<std::string> SuppliedFiles::files_in(const Path& folder,
                                                 const SourcePosition& /*named_at*/) const {
  const Path parent = resolved(folder);
  std::vector<std::string> names;
  for (const auto& [path, contents] : entries_)
    if (contents && path.parent_path() == parent && !path.filename().string().starts_with('.'))
      names.push_back(path.filename().string());
  return names;
}

System::Path SuppliedFiles::in_any_case(const Path& path) const {
  if (exists(path)) return path;
  std::vector<std::string> names = files_in(path.parent_path(), {});
  std::erase_if(names, [&](const std::string& name) {
    return lower_case(name) != lower_case(path.filename().string());
  });
  return names.size() == 1 ? path.parent_path() / names[0] : path;
}

System::Path SuppliedFiles::resolved(const Path& path) const {
  const Path whole = absolute(path).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

}  // namespace deltalab::web
