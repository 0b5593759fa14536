#include <iconv.h>

#include <cstdint>

#include "formats/transcode.h"

namespace deltalab {

std::optional<Transcoded> transcode(std::string_view bytes, const std::string& encoding,
                                    size_t longest) {
  std::string text(longest, '\0');
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return {};
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return Transcoded{std::move(text), unread == 0};
}

}  // namespace deltalab
