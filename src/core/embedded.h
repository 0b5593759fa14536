#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace deltalab {

// A file that CMake's deltalab_embed built into the program.
struct EmbeddedFile {
  std::string_view path;
  std::string_view contents;
};

inline std::string_view embedded(const std::vector<EmbeddedFile>& files, std::string_view path) {
  for (const EmbeddedFile& file : files)
    if (file.path == path) return file.contents;
  throw std::logic_error(std::string(path) + " is not built in");
}

}  // namespace deltalab
