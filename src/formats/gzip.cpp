#include "formats/gzip.h"

#include <zlib.h>

#include <new>
#include <utility>

#include "core/memory.h"
#include "formats/byte_stream.h"

namespace deltalab {
namespace {

BlockSource one_block(std::string_view bytes) {
  return [bytes]() mutable { return std::exchange(bytes, {}); };
}

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

GzipReader::GzipReader(std::string name, BlockSource packed)
    : name_(std::move(name)),
      packed_(std::move(packed)),
      stream_(std::make_unique<z_stream>()),
      block_(kStreamBlock, '\0') {
  constexpr int kGzipWrapper = 16;
  if (inflateInit2(stream_.get(), MAX_WBITS + kGzipWrapper) != Z_OK) throw std::bad_alloc();
}

GzipReader::~GzipReader() { inflateEnd(stream_.get()); }

std::string_view GzipReader::next() {
  z_stream& stream = *stream_;
  stream.next_out = reinterpret_cast<Bytef*>(block_.data());
  stream.avail_out = block_.size();
  while (stream.avail_out > 0) {
    if (stream.avail_in == 0) {
      const std::string_view packed = packed_();
      stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
      stream.avail_in = packed.size();
      if (packed.empty()) break;
    }
    if (!is_inside_member_ && *stream.next_in == 0) {  // padding, which gzip allows
      ++stream.next_in;
      --stream.avail_in;
      continue;
    }
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END)
      reject({name_}, "this gzip file is damaged; download or pack it again");
    is_inside_member_ = status != Z_STREAM_END;
    if (!is_inside_member_) inflateReset(&stream);
  }
  const size_t size = block_.size() - stream.avail_out;
  if (size == 0 && is_inside_member_)
    reject({name_}, "this gzip file is cut short; download or pack it again");
  return {block_.data(), size};
}

std::string gunzip(const std::string& name, std::string_view packed) {
  GzipReader reader(name, one_block(packed));
  std::string contents;
  for (std::string_view block = reader.next(); !block.empty(); block = reader.next()) {
    if (contents.size() + block.size() > kLargestFile)
      reject({name}, "the table unpacks to more than {} MB, which is the limit",
             kLargestFile / 1'000'000);
    if (contents.size() + block.size() > contents.capacity())
      require_memory(packed.size() + 3.0 * contents.capacity(), {name}, "unpacking the table");
    contents += block;
  }
  return contents;
}

std::string gunzip_start(const std::string& name, std::string_view packed) {
  return std::string(GzipReader(name, one_block(packed)).next());
}

}  // namespace deltalab
