#include "host/work_folder.h"

#include <unistd.h>

#include <cerrno>
#include <vector>

#include "host/files.h"
#include "host/os/files.h"
#include "host/result_files.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

// The folder appears with its mark, so that no other process can take it for the user's.
void make_work_folder(const fs::path& work, const fs::path& folder) {
  fs::create_directories(work.parent_path());
  const fs::path draft = unused_name(fmt::format("{}-{}", work.string(), ::getpid()));
  fs::create_directory(draft);
  std::error_code failure;
  try {
    GrowingFile(draft / kManifest).close();
    // A private folder's results must not lie in the open while they are made.
    os::copy_permissions(folder, draft);
    os::rename(draft, work);
  } catch (const std::system_error&) {
    fs::remove_all(draft, failure);
    if (!is_work_folder(work)) throw;
  }
}

std::vector<fs::path> work_in(const fs::path& folder) {
  std::vector<fs::path> ours;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string name = entry.path().filename().string();
    if (name == kCheckpoint || name.starts_with(std::string(kCheckpoint) + ".partial") ||
        name.ends_with(kUnfinished) || name == kNewResult)
      ours.push_back(entry.path());
  }
  return ours;
}

}  // namespace

bool is_work_folder(const fs::path& path) {
  std::error_code absent;
  return fs::is_directory(fs::symlink_status(path, absent)) &&
         fs::file_size(path / kManifest, absent) == 0;
}

fs::path work_folder_for(const fs::path& folder) {
  constexpr int kNamesSearched = 9;
  const std::string usual = os::can_rename_from_beside(folder)
                                ? folder.string() + ".partial"
                                : (folder / kInnerWorkFolder).string();
  for (int attempt = 1; attempt <= kNamesSearched; ++attempt) {
    fs::path name = attempt == 1 ? usual : fmt::format("{}{}", usual, attempt);
    if (is_work_folder(name)) return name;
  }
  return unused_name(usual);
}

WorkFolder::WorkFolder(const fs::path& folder, const fs::path& shown)
    : path_(work_folder_for(folder)) {
  try {
    if (!is_work_folder(path_)) make_work_folder(path_, folder);
    lock_ = os::lock(path_ / kManifest);
    if (lock_ < 0 && errno != EWOULDBLOCK) throw std::system_error(errno, std::generic_category());
  } catch (const std::system_error& error) {
    reject({}, "cannot write the results for '{}' in '{}': {}", shown.string(),
           path_.parent_path().string(), error.code().message());
  }
  if (lock_ < 0) reject({}, "another deltalab is writing to '{}' at this moment", shown.string());
}

WorkFolder::~WorkFolder() {
  const bool is_done = work_in(path_).empty();
  if (std::error_code ignored; is_done) fs::remove(path_ / kManifest, ignored);
  // NFS and Windows keep a deleted file in its folder for as long as it is open.
  ::close(lock_);
  if (is_done) os::remove_if_empty(path_);
}

void WorkFolder::clear() const {
  std::error_code ignored;
  for (const fs::path& entry : work_in(path_)) fs::remove_all(entry, ignored);
}

}  // namespace deltalab
