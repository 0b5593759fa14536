#include "host/work_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <vector>

#include "host/files.h"
#include "host/result_files.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

bool can_rename_from_beside(const fs::path& folder) {
  const fs::path parent = folder.parent_path();
  struct stat inner{};
  struct stat outer{};
  if (::stat(folder.c_str(), &inner) != 0 || !S_ISDIR(inner.st_mode)) return true;
  if (::stat(parent.c_str(), &outer) != 0 || inner.st_dev != outer.st_dev) return false;
  // A bind mount may share its parent's device. Renaming "." always fails, and says EXDEV for one.
  if (std::rename((folder / ".").c_str(), (parent / ".").c_str()) != 0 && errno == EXDEV)
    return false;
  return ::access(parent.c_str(), W_OK) == 0;
}

// The folder appears with its mark, so that no other process can take it for the user's.
void make_work_folder(const fs::path& work, const fs::path& folder) {
  fs::create_directories(work.parent_path());
  const fs::path draft = unused_name(fmt::format("{}-{}", work.string(), ::getpid()));
  fs::create_directory(draft);
  std::error_code failure;
  try {
    GrowingFile(draft / kManifest).close();
    // A private folder's results must not lie in the open while they are made.
    copy_permissions(folder, draft);
    fs::rename(draft, work);
  } catch (const std::system_error&) {
    fs::remove_all(draft, failure);
    if (!is_work_folder(work)) throw;
  }
}

std::vector<fs::path> work_in(const fs::path& folder) {
  std::vector<fs::path> ours;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string name = entry.path().filename();
    if (name == kCheckpoint || name.starts_with(std::string(kCheckpoint) + ".partial") ||
        name.ends_with(kUnfinished) || name == kNewResult)
      ours.push_back(entry.path());
  }
  return ours;
}

// Not so if the process that held the lock has finished, and removed the file, since it was opened.
bool is_still_linked(int descriptor) {
  struct stat status{};
  return ::fstat(descriptor, &status) == 0 && status.st_nlink > 0;
}

}  // namespace

bool is_work_folder(const fs::path& path) {
  std::error_code absent;
  return fs::is_directory(fs::symlink_status(path, absent)) &&
         fs::file_size(path / kManifest, absent) == 0;
}

fs::path work_folder_for(const fs::path& folder) {
  constexpr int kNamesSearched = 9;
  const std::string usual = can_rename_from_beside(folder) ? folder.string() + ".partial"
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
    lock_ = ::open((path_ / kManifest).c_str(), O_RDWR | O_CLOEXEC);
    if (lock_ < 0) throw std::system_error(errno, std::generic_category());
  } catch (const std::system_error& error) {
    reject({}, "cannot write the results for '{}' in '{}': {}", shown.string(),
           path_.parent_path().string(), error.code().message());
  }
  // Some cluster file systems have no locks at all, which is no reason to refuse.
  if ((::flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !is_still_linked(lock_)) {
    ::close(lock_);
    reject({}, "another deltalab is writing to '{}' at this moment", shown.string());
  }
}

WorkFolder::~WorkFolder() {
  const bool is_done = work_in(path_).empty();
  if (is_done) ::unlink((path_ / kManifest).c_str());
  // NFS keeps a deleted file in its folder for as long as it is open.
  ::close(lock_);
  if (is_done) ::rmdir(path_.c_str());
}

void WorkFolder::clear() const {
  std::error_code ignored;
  for (const fs::path& entry : work_in(path_)) fs::remove_all(entry, ignored);
}

}  // namespace deltalab
