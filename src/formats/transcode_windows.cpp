#include <windows.h>

#include <charconv>
#include <cstring>
#include <map>

#include "core/text.h"
#include "formats/transcode.h"

namespace deltalab {
namespace {

constexpr UINT kUtf16 = 1200;
constexpr UINT kUtf16BigEndian = 1201;

// Windows knows encodings by number alone. 0 if this one has none.
UINT code_page_of(const std::string& encoding) {
  static const std::map<std::string, UINT> kNamed = {
      {"utf8", CP_UTF8},  {"utf16", kUtf16}, {"utf16le", kUtf16}, {"utf16be", kUtf16BigEndian},
      {"ucs2", kUtf16},   {"ascii", 20127},  {"usascii", 20127},  {"latin1", 28591},
      {"latin2", 28592},  {"latin9", 28605}, {"mac", 10000},      {"macintosh", 10000},
      {"koi8r", 20866},   {"koi8u", 21866},  {"shiftjis", 932},   {"sjis", 932},
      {"eucjp", 20932},   {"euckr", 949},    {"gbk", 936},        {"gb2312", 936},
      {"gb18030", 54936}, {"big5", 950},     {"tis620", 874}};
  static const std::map<std::string, UINT> kNumberedFrom = {
      {"windows", 0}, {"cp", 0}, {"ibm", 0}, {"iso8859", 28590}};
  std::string name = lower_case(encoding);
  std::erase_if(name, [](char c) { return c == '-' || c == '_'; });
  if (kNamed.contains(name)) return kNamed.at(name);
  for (const auto& [stem, first] : kNumberedFrom) {
    if (!name.starts_with(stem)) continue;
    UINT number = 0;
    const char* const end = name.data() + name.size();
    if (std::from_chars(name.data() + stem.size(), end, number).ptr == end &&
        IsValidCodePage(first + number))
      return first + number;
  }
  return 0;
}

std::wstring utf16_units(std::string_view bytes, bool is_big_endian) {
  std::wstring units(bytes.size() / 2, 0);
  std::memcpy(units.data(), bytes.data(), 2 * units.size());
  if (is_big_endian || bytes.starts_with("\xFE\xFF"))
    for (wchar_t& unit : units) unit = static_cast<wchar_t>(unit << 8U | unit >> 8U);
  return units;
}

}  // namespace

std::optional<Transcoded> transcode(std::string_view bytes, const std::string& encoding,
                                    size_t longest) {
  const UINT page = code_page_of(encoding);
  if (page == 0) return {};
  if (bytes.empty()) return Transcoded{"", true};
  std::wstring units;
  bool is_whole = false;
  if (page == kUtf16 || page == kUtf16BigEndian) {
    units = utf16_units(bytes, page == kUtf16BigEndian);
    is_whole = bytes.size() % 2 == 0 &&
               WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units.data(), units.size(),
                                   nullptr, 0, nullptr, nullptr) > 0;
  } else {
    units.resize(bytes.size());
    units.resize(
        MultiByteToWideChar(page, 0, bytes.data(), bytes.size(), units.data(), units.size()));
    is_whole =
        MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), bytes.size(), nullptr, 0) > 0;
  }
  if (!is_whole) units = units.substr(0, units.find(L'\uFFFD'));
  std::string text(longest, '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, units.data(), units.size(), text.data(), text.size(),
                                  nullptr, nullptr));
  return Transcoded{std::move(text), is_whole};
}

}  // namespace deltalab
