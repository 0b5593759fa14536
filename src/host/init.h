// The job `init`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace deltalab {

// Writes the files of a template or study into `folder`, and returns their paths. It writes
// nothing if any of them exists.
std::vector<std::filesystem::path> write_template(const std::string& name,
                                                  const std::filesystem::path& folder);

}  // namespace deltalab
