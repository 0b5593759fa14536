#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

namespace deltalab {

bool is_gzip(std::string_view bytes);

// Gives the next block of something, and an empty one at its end.
using BlockSource = std::function<std::string_view()>;

// The contents of a gzip file, in blocks. A file that is damaged or cut short is an InputError.
class GzipReader {
 public:
  GzipReader(std::string name, BlockSource packed);
  ~GzipReader();
  GzipReader(const GzipReader&) = delete;
  GzipReader& operator=(const GzipReader&) = delete;

  // As ByteStream::next.
  std::string_view next();

 private:
  std::string name_;
  BlockSource packed_;
  std::unique_ptr<z_stream_s> stream_;
  std::string block_;
  bool is_inside_member_ = true;  // files that were joined have several
};

// The whole contents, of at most kLargestFile bytes.
std::string gunzip(const std::string& name, std::string_view packed);

// The first block of the contents, from the first block of the file.
std::string gunzip_start(const std::string& name, std::string_view packed);

}  // namespace deltalab
