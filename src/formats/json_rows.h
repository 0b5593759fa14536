// Trials as jsPsych and OSWeb save them in JSON.
#pragma once

#include <string>
#include <string_view>

#include "formats/sheet.h"

namespace deltalab {

bool is_json_rows(std::string_view text);

// A row for each object of a list, which may stand under "data" or "trials". Several lists or
// objects may follow each other. A row's "line" is its number in the file.
Sheet read_json_rows(const std::string& name, std::string_view text);

}  // namespace deltalab
