// Bytes in blocks, for files that need not fit in memory.
#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/errors.h"

namespace deltalab {

constexpr size_t kStreamBlock = size_t{1} << 18U;
constexpr uint64_t kLargestFile = 500'000'000;  // that is held in memory

// A file, a pipe or a string, read once from start to end.
class ByteStream {
 public:
  // Fills the room that it is given, or as much as is left, and returns how many bytes that is.
  using Reader = std::function<size_t(char* room, size_t size)>;

  // `size` is 0 if it is not known. Messages about `name` point to `named_at`.
  ByteStream(Reader read, uint64_t size, std::string name, SourcePosition named_at)
      : read_(std::move(read)),
        name_(std::move(name)),
        named_at_(std::move(named_at)),
        size_(size) {}
  ByteStream(std::shared_ptr<const std::string> contents, std::string name,
             SourcePosition named_at);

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
  Reader read_;
  std::string name_;
  SourcePosition named_at_;
  std::string block_;
  bool has_peeked_ = false;
  uint64_t size_ = 0;
  uint64_t position_ = 0;
};

}  // namespace deltalab
