#pragma once

#include <string_view>
#include <vector>

namespace deltalab {

// A file that CMake's deltalab_embed built into the program.
struct EmbeddedFile {
  std::string_view path;
  std::string_view contents;
};

}  // namespace deltalab
