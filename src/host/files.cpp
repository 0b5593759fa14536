#include "host/files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "host/os/files.h"
#include "host/system.h"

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
    std::error_code failure;
    const fs::path target = os::resolved(path, failure);
    if (!failure && os::write_refusal(target) == std::errc::permission_denied)
      failure = os::write_refusal(target);
    if (failure) throw std::system_error(failure);
    draft = unused_name(fmt::format("{}.partial-{}", target.string(), ::getpid()));
    fill(draft);
    os::copy_permissions(target, draft);
    os::rename(draft, target);
  } catch (const std::system_error& error) {
    std::error_code absent;
    fs::remove(draft, absent);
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

GrowingFile::GrowingFile(std::filesystem::path path, uint64_t kept)
    : path_(std::move(path)), descriptor_(os::open_to_append(path_, kept)), size_(kept) {
  if (descriptor_ < 0) fail();
}

GrowingFile::~GrowingFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void GrowingFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    constexpr size_t kMostAtOnce = size_t{1} << 30U;  // Windows and macOS count in 32 bits
    const ssize_t written = ::write(descriptor_, bytes.data(), std::min(bytes.size(), kMostAtOnce));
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
