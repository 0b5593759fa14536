// Bytes in blocks, for files that need not fit in memory.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/errors.h"

namespace deltalab {

constexpr size_t kStreamBlock = size_t{1} << 18U;
constexpr uint64_t kLargestFile = 500'000'000;  // that is held in memory

// A file, a pipe or a string, read once from start to end.
class ByteStream {
 public:
  // A failure to read, now or later, is an InputError at `named_at`.
  ByteStream(std::filesystem::path path, SourcePosition named_at);
  explicit ByteStream(std::shared_ptr<const std::string> contents);

  // The block that next() will give.
  std::string_view peek();
  // Valid until the next call. Only the last block is shorter than kStreamBlock; after it they are
  // empty.
  std::string_view next();
  // All that is left. More than kLargestFile is an InputError.
  std::string rest();
  // From 0 to 1; always 0 for a pipe.
  double share_read() const { return size_ == 0 ? 0 : static_cast<double>(position_) / size_; }

 private:
  void require_readable(bool readable) const;

  std::filesystem::path path_;
  SourcePosition named_at_;
  std::unique_ptr<FILE, int (*)(FILE*)> file_{nullptr, std::fclose};
  std::shared_ptr<const std::string> contents_;
  std::string block_;
  bool has_peeked_ = false;
  uint64_t size_ = 0;
  uint64_t position_ = 0;
};

}  // namespace deltalab
