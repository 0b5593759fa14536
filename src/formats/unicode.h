#pragma once

#include <string>
#include <string_view>

#include "core/errors.h"

namespace deltalab {

// The text of the file `name` as UTF-8, without a byte-order mark. An empty `encoding` is UTF-8.
// Bytes that are not text in that encoding are an InputError that points to `encoding_key`.
std::string decode_text(const std::string& name, std::string_view bytes,
                        const std::string& encoding, const std::string& encoding_key);

bool is_ascii(std::string_view bytes);
// Whether the bytes are UTF-8, with no NUL.
bool is_text(std::string_view bytes);

// The character with this code point, as UTF-8.
std::string character_of(int code);

// Normal form C, in which an accented letter is one character however it was typed.
// Text that is not UTF-8 comes back as it is.
std::string composed(std::string text);

// How many columns of a terminal the text takes.
size_t display_width(std::string_view text);

// With each control character spelt as in TOML (\n, \u001b), so that it shows and does nothing.
std::string legible(std::string_view text);

// For Inputs::fold. Ignores letter case, normal form, width, and the style of quotes and dashes.
std::string fold_unicode(std::string_view text);

}  // namespace deltalab
