// The project's data/, studies/ and templates/ folders, built into the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace deltalab {

// `path` is as in the repository: "data/everyday.csv".
std::optional<std::string_view> bundled_file(std::string_view path);

// The names of the files and folders directly inside `folder`, in alphabetical order.
std::vector<std::string> bundled_entries(std::string_view folder);

}  // namespace deltalab
