// Each kind of system has a decoder of its own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace deltalab {

struct Transcoded {
  std::string text;  // UTF-8, up to the first bytes that are no character
  bool is_whole = false;
};

// None if the system knows no such encoding. The text takes at most `longest` bytes.
std::optional<Transcoded> transcode(std::string_view bytes, const std::string& encoding,
                                    size_t longest);

}  // namespace deltalab
