// Files as bytes. A failure to write is a std::system_error that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/errors.h"

namespace deltalab {

// A file that cannot be read, or is over the size limit, is an InputError at `named_at`.
std::string read_file(const std::filesystem::path& path, const SourcePosition& named_at = {});

// The file has its old contents or its new ones, whenever the program is stopped. No other file is
// touched. As with a shell's `>`, links are followed, permissions stay, and write protection holds.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// `wanted`, or if anything has that name, the first of WANTED2, WANTED3, ... that is free.
std::filesystem::path unused_name(const std::filesystem::path& wanted);

// A file that is only ever added to, without buffering.
class GrowingFile {
 public:
  // Keeps the first `kept` bytes of what is there.
  explicit GrowingFile(std::filesystem::path path, uint64_t kept = 0);
  ~GrowingFile();
  GrowingFile(const GrowingFile&) = delete;
  GrowingFile& operator=(const GrowingFile&) = delete;

  void append(std::string_view bytes);
  uint64_t size() const { return size_; }
  // Network file systems may report a full disk only here.
  void close();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  int descriptor_;
  uint64_t size_;
};

}  // namespace deltalab
