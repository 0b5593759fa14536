#include "formats/zip_archive.h"

#include <unzip.h>

namespace deltalab {
namespace {

ZipArchive::Cursor& cursor_of(void* stream) { return *static_cast<ZipArchive::Cursor*>(stream); }

uLong read_at_cursor(void* /*context*/, void* stream, void* room, uLong size) {
  auto& [bytes, position] = cursor_of(stream);
  const size_t count = bytes.copy(static_cast<char*>(room), size, position);
  position += count;
  return count;
}

long move_cursor(void* /*context*/, void* stream, ZPOS64_T offset, int origin) {
  auto& [bytes, position] = cursor_of(stream);
  if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += position;
  if (origin == ZLIB_FILEFUNC_SEEK_END) offset += bytes.size();
  if (offset > bytes.size()) return -1;
  position = offset;
  return 0;
}

unzFile open_at(ZipArchive::Cursor& cursor) {
  zlib_filefunc64_def functions{
      .zopen64_file = [](void* context, const void* /*name*/, int /*mode*/) { return context; },
      .zread_file = read_at_cursor,
      .ztell64_file = [](void* /*context*/, void* stream) -> ZPOS64_T {
        return cursor_of(stream).position;
      },
      .zseek64_file = move_cursor,
      .zclose_file = [](void* /*context*/, void* /*stream*/) { return 0; },
      .zerror_file = [](void* /*context*/, void* /*stream*/) { return 0; },
      .opaque = &cursor};
  return unzOpen2_64("", &functions);
}

}  // namespace

ZipArchive::ZipArchive(std::string_view bytes) : cursor_{bytes}, archive_(open_at(cursor_)) {}

ZipArchive::~ZipArchive() { unzClose(archive_); }

std::optional<uint64_t> ZipArchive::size_of(const std::string& name) {
  constexpr int kAnyCase = 2;
  unz_file_info64 entry{};
  if (unzLocateFile(archive_, name.c_str(), kAnyCase) != UNZ_OK ||
      unzGetCurrentFileInfo64(archive_, &entry, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    return {};
  return entry.uncompressed_size;
}

std::optional<std::string> ZipArchive::unpack(const std::string& name) {
  const std::optional<uint64_t> size = size_of(name);
  if (!size || unzOpenCurrentFile(archive_) != UNZ_OK) return {};
  std::string contents(*size, '\0');
  const int count = unzReadCurrentFile(archive_, contents.data(), contents.size());
  if (unzCloseCurrentFile(archive_) != UNZ_OK || count != std::ssize(contents)) return {};
  return contents;
}

}  // namespace deltalab
