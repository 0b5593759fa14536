#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace deltalab {

// A zip file in memory, which must outlive this. Names are matched in any letter case.
class ZipArchive {
 public:
  explicit ZipArchive(std::string_view bytes);
  ~ZipArchive();
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;

  // Unpacked, as the archive claims. None if there is no such file, or this is no archive.
  std::optional<uint64_t> size_of(const std::string& name);
  // None if the file is missing, or has another size or checksum than is claimed.
  std::optional<std::string> unpack(const std::string& name);

  // What minizip reads in place of a file.
  struct Cursor {
    std::string_view bytes;
    uint64_t position = 0;
  };

 private:
  Cursor cursor_;
  void* archive_;
};

}  // namespace deltalab
