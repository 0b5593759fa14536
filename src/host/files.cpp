#include "host/files.h"
#include "host/system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>

namespace deltalab {

std::string read_file(const std::filesystem::path& path, const SourcePosition& named_at) {
  return this_machine().open(path, named_at).rest();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  const auto fill = [&](const fs::path& name) {
    GrowingFile file(name);
    file.append(bytes);
    file.close();
  };
  fs::path draft;
  try {
    // A device such as /dev/null, or a link to nothing, must not be replaced.
    if (fs::exists(fs::symlink_status(path)) && !fs::is_regular_file(path)) {
      fill(path);
      return;
    }
    const fs::path target = fs::weakly_canonical(path);
    if (::access(target.c_str(), W_OK) != 0 && errno == EACCES)
      throw std::system_error(errno, std::generic_category());
    draft = unused_name(fmt::format("{}.partial-{}", target.string(), ::getpid()));
    fill(draft);
    copy_permissions(target, draft);
    fs::rename(draft, target);
  } catch (const std::system_error& error) {
    std::remove(draft.c_str());
    throw std::system_error(error.code(), fmt::format("cannot write '{}'", path.string()));
  }
}

std::filesystem::path unused_name(const std::filesystem::path& wanted) {
  std::filesystem::path name = wanted;
  std::error_code unknown;
  for (int attempt = 2; exists(symlink_status(name, unknown)); ++attempt)
    name = fmt::format("{}{}", wanted.string(), attempt);
  return name;
}

void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to) {
  struct stat status{};
  if (::stat(from.c_str(), &status) != 0) return;
  // Only a member can give a file to a group, and some file systems have no modes.
  std::ignore = ::chown(to.c_str(), static_cast<uid_t>(-1), status.st_gid);
  ::chmod(to.c_str(), status.st_mode & ALLPERMS);
}

GrowingFile::GrowingFile(std::filesystem::path path, uint64_t kept)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)),
      size_(kept) {
  // EINVAL is from a device or a pipe, which has nothing to cut.
  if (descriptor_ < 0 || (::ftruncate(descriptor_, kept) != 0 && errno != EINVAL)) fail();
}

GrowingFile::~GrowingFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void GrowingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) fail();
    bytes.remove_prefix(written);
    size_ += written;
  }
}

void GrowingFile::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail();
}

void GrowingFile::fail() const {
  throw std::system_error(errno, std::generic_category(),
                          fmt::format("cannot write '{}'", path_.string()));
}

}  // namespace deltalab
