// The pieces of markup that pages are made of.
#pragma once

#include <string>
#include <string_view>

#include "page/page.h"

namespace deltalab {

// `json` as it must be written in a <script> element, which "</script>" in a string would end.
std::string safe_in_script(std::string_view json);

// `text` as it must be written between tags.
std::string escaped(std::string_view text);

// A link's target as it must be written in an attribute. It can name no scheme.
std::string as_address(std::string_view target);

// <tag class="style">text</tag>, with `text` escaped; nothing if it is empty.
std::string text_element(std::string_view tag, std::string_view text, std::string_view style = "");

std::string table_html(const TableView& view);

}  // namespace deltalab
