#include "formats/byte_stream.h"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/memory.h"

namespace deltalab {

ByteStream::ByteStream(std::filesystem::path path, SourcePosition named_at)
    : path_(std::move(path)), named_at_(std::move(named_at)) {
  file_.reset(std::fopen(path_.c_str(), "rb"));
  require_readable(file_ != nullptr);
  if (std::filesystem::is_regular_file(path_)) size_ = std::filesystem::file_size(path_);
}

ByteStream::ByteStream(std::shared_ptr<const std::string> contents)
    : contents_(std::move(contents)), size_(contents_->size()) {}

std::string_view ByteStream::peek() {
  if (std::exchange(has_peeked_, true)) return block_;
  if (contents_) {
    block_.assign(*contents_, position_, kStreamBlock);
  } else {
    block_.resize(kStreamBlock);
    block_.resize(std::fread(block_.data(), 1, block_.size(), file_.get()));
    require_readable(std::ferror(file_.get()) == 0);
  }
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
      reject(named_at_, "'{}' is larger than {} MB, which is the limit", path_.string(),
             kLargestFile / 1'000'000);
    if (size <= bytes.capacity()) return;
    size = std::max<uint64_t>(size, 2 * bytes.capacity());
    require_memory(size + bytes.capacity(), named_at_, fmt::format("'{}'", path_.string()));
    bytes.reserve(size);
  };
  make_room(size_);
  for (std::string_view block = next(); !block.empty(); block = next()) {
    make_room(bytes.size() + block.size());
    bytes += block;
  }
  return bytes;
}

void ByteStream::require_readable(bool readable) const {
  if (!readable)
    reject(named_at_, "cannot read '{}': {}", path_.string(),
           std::generic_category().message(errno));
}

}  // namespace deltalab
