#include <cstdint>

#include "formats/transcode.h"

// The browser's TextDecoder, in web/src/transcode.ts. It returns the size of the text, or -1 for an
// unknown encoding.
extern "C" [[clang::import_module("host"), clang::import_name("transcode")]] int32_t
deltalab_transcode(const char* bytes, size_t size, const char* encoding, char* text, size_t longest,
                   bool* is_whole);

namespace deltalab {

std::optional<Transcoded> transcode(std::string_view bytes, const std::string& encoding,
                                    size_t longest) {
  Transcoded result{std::string(longest, '\0')};
  const int32_t size = deltalab_transcode(bytes.data(), bytes.size(), encoding.c_str(),
                                          result.text.data(), longest, &result.is_whole);
  if (size < 0) return {};
  result.text.resize(size);
  return result;
}

}  // namespace deltalab
