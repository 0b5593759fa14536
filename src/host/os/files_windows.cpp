#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>
#include <string>

#include "host/os/files.h"

#if _GLIBCXX_RELEASE < 13
#error "On Windows, only the standard library of GCC 13 or later takes a path's bytes for UTF-8."
#endif

namespace deltalab::os {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

HANDLE open_existing(const Path& path, DWORD access, DWORD sharing) {
  return CreateFileW(path.c_str(), access, sharing, nullptr, OPEN_EXISTING,
                     FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

// As the disk spells it, with links followed. Empty if it does not exist or is on a server: the
// standard library can pass on a name like \\server\share, but not take it apart.
Path true_name(const Path& path) {
  HANDLE file = open_existing(path, 0, kShareAll);
  if (file == INVALID_HANDLE_VALUE) return {};
  std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0) + 1, 0);
  name.resize(GetFinalPathNameByHandleW(file, name.data(), name.size(), 0));
  CloseHandle(file);
  constexpr size_t kPrefix = 4;  // \\?\ before C:
  return name.size() > kPrefix + 1 && name[kPrefix + 1] == L':' ? name.substr(kPrefix) : L"";
}

}  // namespace

std::FILE* open_to_read(const Path& file) {
  std::FILE* opened = _wfopen(file.c_str(), L"rbN");
  if (std::error_code unknown; opened == nullptr && std::filesystem::is_directory(file, unknown))
    errno = EISDIR;
  return opened;
}

int open_to_append(const Path& file, uint64_t kept) {
  const int descriptor =
      _wopen(file.c_str(), _O_WRONLY | _O_CREAT | _O_APPEND | _O_BINARY | _O_NOINHERIT,
             _S_IREAD | _S_IWRITE);
  if (descriptor < 0 || _isatty(descriptor) != 0) return descriptor;
  const int error = _chsize_s(descriptor, kept);
  if (error == 0) return descriptor;
  _close(descriptor);
  errno = error;
  return -1;
}

Path resolved(const Path& path, std::error_code& failure) {
  Path whole = std::filesystem::absolute(path, failure);
  for (Path known = whole; known.has_relative_path(); known = known.parent_path())
    if (const Path name = true_name(known); !name.empty())
      return known == whole ? name : name / whole.lexically_relative(known);
  return whole;
}

std::error_code write_refusal(const Path& path) {
  constexpr int kWrite = 2;
  return {_waccess(path.c_str(), kWrite) == 0 ? 0 : errno, std::generic_category()};
}

// A virus scanner or a backup holds a new file for a moment, so this asks for a second.
bool is_held_open(const Path& file) {
  for (int attempt = 0; attempt < 20; ++attempt, Sleep(50)) {
    HANDLE handle = open_existing(file, DELETE, kShareAll);
    if (handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
    if (handle != INVALID_HANDLE_VALUE || GetLastError() != ERROR_SHARING_VIOLATION) return false;
  }
  return true;
}

// For the same reason, it is tried for five.
void rename(const Path& from, const Path& to) {
  for (int attempt = 0; attempt < 100; ++attempt, Sleep(50)) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return;
    const DWORD error = GetLastError();
    if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) break;
    if (std::error_code unknown; std::filesystem::is_directory(to, unknown)) break;
  }
  std::filesystem::rename(from, to);  // for its error
}

bool remove_if_empty(const Path& folder) { return RemoveDirectoryW(folder.c_str()) != 0; }

bool can_rename_from_beside(const Path& folder) {
  if (std::error_code absent; !std::filesystem::is_directory(folder, absent)) return true;
  HANDLE parent = open_existing(folder.parent_path(), FILE_ADD_SUBDIRECTORY, kShareAll);
  if (parent == INVALID_HANDLE_VALUE) return false;
  CloseHandle(parent);
  return folder.has_relative_path();
}

// New files inherit their folder's permissions.
void copy_permissions(const Path& /*from*/, const Path& /*to*/) {}

int lock(const Path& file) {
  HANDLE handle = open_existing(file, GENERIC_WRITE, kShareAll & ~FILE_SHARE_WRITE);
  if (handle != INVALID_HANDLE_VALUE)
    return _open_osfhandle(reinterpret_cast<intptr_t>(handle), _O_NOINHERIT);
  errno = GetLastError() == ERROR_SHARING_VIOLATION ? EWOULDBLOCK : EACCES;
  return -1;
}

}  // namespace deltalab::os
