// The text file that E-Prime writes beside each .edat file.
#pragma once

#include <string>
#include <string_view>

#include "formats/sheet.h"

namespace deltalab {

bool is_eprime_log(std::string_view text);

// As E-DataAid would export it: a row for each innermost frame, with the values of the frames
// around it and of the header, and a counter for each level (Block, Trial, SubTrial).
Sheet read_eprime_log(const std::string& name, std::string_view text);

}  // namespace deltalab
