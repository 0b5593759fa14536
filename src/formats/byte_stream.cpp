#include "formats/byte_stream.h"

#include <algorithm>
#include <utility>

#include "core/memory.h"

namespace deltalab {

ByteStream::ByteStream(std::shared_ptr<const std::string> contents, std::string name,
                       SourcePosition named_at)
    : name_(std::move(name)), named_at_(std::move(named_at)), size_(contents->size()) {
  read_ = [contents = std::move(contents), done = size_t{0}](char* room, size_t size) mutable {
    const size_t copied = contents->copy(room, size, done);
    done += copied;
    return copied;
  };
}

std::string_view ByteStream::peek() {
  if (std::exchange(has_peeked_, true)) return block_;
  block_.resize(kStreamBlock);
  block_.resize(read_(block_.data(), block_.size()));
  position_ += block_.size();
  return block_;
}

std::string_view ByteStream::next() {
  peek();
  has_peeked_ = false;
  return block_;
}

std::string ByteStream::rest() {
  std::string bytes;
  const auto make_room = [&](uint64_t size) {
    if (size > kLargestFile)
      reject(named_at_, "'{}' is larger than {} MB, which is the limit", name_,
             kLargestFile / 1'000'000);
    if (size <= bytes.capacity()) return;
    size = std::max<uint64_t>(size, 2 * bytes.capacity());
    require_memory(size + bytes.capacity(), named_at_, fmt::format("'{}'", name_));
    bytes.reserve(size);
  };
  make_room(size_);
  for (std::string_view block = next(); !block.empty(); block = next()) {
    make_room(bytes.size() + block.size());
    bytes += block;
  }
  return bytes;
}

}  // namespace deltalab
