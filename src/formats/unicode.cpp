#include "formats/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "core/memory.h"
#include "core/text.h"
#include "formats/transcode.h"

namespace deltalab {
namespace {

// Its code point and its length in bytes. A byte that is not UTF-8 is a character of code -1.
std::pair<int32_t, size_t> first_character(std::string_view text) {
  int32_t code = -1;
  const auto bytes =
      utf8proc_iterate(reinterpret_cast<const uint8_t*>(text.data()), text.size(), &code);
  return {code, std::max<ptrdiff_t>(bytes, 1)};
}

// The line on which `text` ends.
int last_line(std::string_view text) {
  return 1 + std::max(std::count(text.begin(), text.end(), '\n'),
                      std::count(text.begin(), text.end(), '\r'));
}

std::string with_options(std::string_view text, unsigned options) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
      static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(result), size);
}

}  // namespace

std::string decode_text(const std::string& name, std::string_view bytes,
                        const std::string& encoding, const std::string& encoding_key) {
  const std::string source = encoding.empty() ? "UTF-8" : encoding;
  constexpr size_t kMostGrowth = 3;  // one byte, such as a euro sign's, can become three
  const size_t longest = bytes.size() * (encoding.empty() ? 1 : kMostGrowth);
  require_memory(bytes.size() + longest, {name}, "reading this file");
  std::optional<Transcoded> decoded = transcode(bytes, source, longest);
  if (!decoded)
    reject({name},
           "{} = \"{}\" is not a known encoding; common ones are \"windows-1252\", "
           "\"macintosh\" and \"utf-16\"",
           encoding_key, encoding);
  std::string text = std::move(decoded->text);
  if (const size_t nul = text.find('\0'); !decoded->is_whole || nul != std::string::npos)
    reject({name, last_line(std::string_view(text).substr(0, nul))},
           "this is not {} text; save the file as UTF-8 (in Excel, \"CSV UTF-8\") or as .xlsx, or "
           "name its encoding, as in {} = \"windows-1252\" or \"utf-16\"",
           source, encoding_key);
  if (text.starts_with("\uFEFF")) text.erase(0, std::string_view("\uFEFF").size());
  return text;
}

bool is_ascii(std::string_view bytes) {
  return std::all_of(bytes.begin(), bytes.end(), [](unsigned char c) { return c < 0x80; });
}

bool is_text(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto [code, size] = first_character(bytes);
    if (code <= 0) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

std::string character_of(int code) {
  std::string bytes(4, '\0');
  bytes.resize(utf8proc_encode_char(code, reinterpret_cast<utf8proc_uint8_t*>(bytes.data())));
  return bytes;
}

std::string composed(std::string text) {
  return is_ascii(text) ? std::move(text) : with_options(text, 0);
}

size_t display_width(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    width += code < 0 ? 1 : utf8proc_charwidth(code);
    text.remove_prefix(bytes);
  }
  return width;
}

std::string legible(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (code < 0)
      shown += "\uFFFD";
    else if (code == '\n')
      shown += "\\n";
    else if (utf8proc_category(code) == UTF8PROC_CATEGORY_CC)
      shown += fmt::format("\\u{:04x}", code);
    else
      shown += text.substr(0, bytes);
    text.remove_prefix(bytes);
  }
  return shown;
}

std::string fold_unicode(std::string_view text) {
  if (is_ascii(text)) return lower_case(text);
  return with_options(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_LUMP | UTF8PROC_IGNORE);
}

}  // namespace deltalab
