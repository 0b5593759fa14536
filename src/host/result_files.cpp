#include "host/result_files.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "families/naming/design/word_details.h"
#include "host/files.h"
#include "host/os/files.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> manifest_of(const fs::path& result) {
  if (!fs::exists(result / kManifest)) return {};
  std::vector<std::string> names = split(read_file(result / kManifest), '\n');
  std::erase_if(names, [](const std::string& name) { return name.empty() || name == kManifest; });
  return names;
}

bool is_plain_file_inside(const fs::path& folder, const fs::path& name) {
  fs::path path = folder;
  for (const fs::path& part : name) {
    path /= part;
    if (part == ".." || part.has_root_path() || fs::is_symlink(path)) return false;
  }
  return fs::is_regular_file(path);
}

// A report or record, by which people and scripts tell that a result is there.
bool announces_result(const fs::path& name) {
  return !name.has_parent_path() && (name.extension() == ".html" || name.extension() == ".json");
}

// Makes the folders of `name`, and renames anything that stands in their way or the file's.
void make_way(const fs::path& folder, const fs::path& name, const Monitor& monitor) {
  fs::path path = folder;
  for (const fs::path& part : name) {
    path /= part;
    const bool needs_folder = path != folder / name;
    const fs::file_status found = fs::symlink_status(path);
    if (fs::exists(found) && !(needs_folder && fs::is_directory(found))) {
      const fs::path aside = unused_name(path);
      os::rename(path, aside);
      monitor.warn(fmt::format("the result needs the name '{}', so yours has become '{}'",
                               path.lexically_relative(folder).string(), aside.string()));
    }
    if (needs_folder) fs::create_directory(path);
  }
}

void remove_emptied_folders(const fs::path& folder, const std::vector<std::string>& deleted) {
  for (const fs::path name : deleted) {
    fs::path inner = name.parent_path();
    while (!inner.empty() && os::remove_if_empty(folder / inner)) inner = inner.parent_path();
  }
}

}  // namespace

void write_manifest(const fs::path& result) {
  std::set<std::string> names{kManifest};
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(result))
    if (!entry.is_directory())
      names.insert(entry.path().lexically_relative(result).generic_string());
  std::string lines;
  for (const std::string& name : names) lines += name + "\n";
  write_file(result / kManifest, lines);
}

std::vector<std::string> files_we_wrote(const fs::path& result) {
  std::vector<std::string> names = manifest_of(result);
  std::erase_if(names,
                [&](const std::string& name) { return !is_plain_file_inside(result, name); });
  return names;
}

void move_in_new_result(const fs::path& folder, const Monitor& monitor) {
  const fs::path fresh = folder / kNewResult;
  // The manifest moves last, so without it only empty folders are left.
  if (fs::exists(fresh / kManifest)) {
    const std::vector<std::string> all_new = manifest_of(fresh);
    std::vector<std::string> waiting = files_we_wrote(fresh);
    std::set<std::string> moved_earlier(all_new.begin(), all_new.end());
    for (const std::string& name : waiting) moved_earlier.erase(name);
    std::vector<std::string> old = files_we_wrote(folder);
    // A picture was copied from the user, who may since have deleted the original.
    std::erase_if(old, [&](const std::string& name) {
      return moved_earlier.contains(name) || design::is_picture_file(name);
    });

    std::stable_partition(old.begin(), old.end(), announces_result);
    for (const std::string& name : old) {
      os::copy_permissions(folder / name, fresh / name);
      fs::remove(folder / name);
    }
    std::stable_partition(waiting.rbegin(), waiting.rend(), announces_result);
    for (const std::string& name : waiting) {
      make_way(folder, name, monitor);
      os::rename(fresh / name, folder / name);
    }
    remove_emptied_folders(folder, old);
    os::copy_permissions(folder / kManifest, fresh / kManifest);
    os::rename(fresh / kManifest, folder / kManifest);
  }
  fs::remove_all(fresh);
}

}  // namespace deltalab
