#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

#include "host/os/files.h"

namespace deltalab::os {
namespace {

int close_with_error(int descriptor, int error) {
  ::close(descriptor);
  errno = error;
  return -1;
}

// Not so if the process that held the lock has finished, and removed the file, since it was opened.
bool is_still_linked(int descriptor) {
  struct stat status{};
  return ::fstat(descriptor, &status) == 0 && status.st_nlink > 0;
}

}  // namespace

std::FILE* open_to_read(const Path& file) { return std::fopen(file.c_str(), "rb"); }

int open_to_append(const Path& file, uint64_t kept) {
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  // EINVAL is from a device or a pipe, which has nothing to cut.
  if (descriptor >= 0 && ::ftruncate(descriptor, kept) != 0 && errno != EINVAL)
    return close_with_error(descriptor, errno);
  return descriptor;
}

Path resolved(const Path& path, std::error_code& failure) {
  return std::filesystem::weakly_canonical(path, failure);
}

std::error_code write_refusal(const Path& path) {
  std::error_code unknown;
  const int needs = std::filesystem::is_directory(path, unknown) ? R_OK | W_OK | X_OK : W_OK;
  return {::access(path.c_str(), needs) == 0 ? 0 : errno, std::generic_category()};
}

bool is_held_open(const Path& /*file*/) { return false; }

void rename(const Path& from, const Path& to) { std::filesystem::rename(from, to); }

bool remove_if_empty(const Path& folder) { return ::rmdir(folder.c_str()) == 0; }

bool can_rename_from_beside(const Path& folder) {
  const Path parent = folder.parent_path();
  struct stat inner{};
  struct stat outer{};
  if (::stat(folder.c_str(), &inner) != 0 || !S_ISDIR(inner.st_mode)) return true;
  if (::stat(parent.c_str(), &outer) != 0 || inner.st_dev != outer.st_dev) return false;
  // A bind mount may share its parent's device. Renaming "." always fails, and says EXDEV for one.
  if (std::rename((folder / ".").c_str(), (parent / ".").c_str()) != 0 && errno == EXDEV)
    return false;
  return ::access(parent.c_str(), W_OK) == 0;
}

void copy_permissions(const Path& from, const Path& to) {
  struct stat status{};
  if (::stat(from.c_str(), &status) != 0) return;
  // Only a member can give a file to a group, and some file systems have no modes.
  std::ignore = ::chown(to.c_str(), static_cast<uid_t>(-1), status.st_gid);
  ::chmod(to.c_str(), status.st_mode & ALLPERMS);
}

int lock(const Path& file) {
  const int descriptor = ::open(file.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return -1;
  // Some cluster file systems have no locks at all, which is no reason to refuse.
  if ((::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
      !is_still_linked(descriptor))
    return close_with_error(descriptor, EWOULDBLOCK);
  return descriptor;
}

}  // namespace deltalab::os
