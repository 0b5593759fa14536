#pragma once

#include <string_view>

namespace deltalab {

std::string_view program_version();

}  // namespace deltalab
