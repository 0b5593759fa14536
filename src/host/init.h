// The job `init`.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace deltalab {

struct Template {
  std::string name;
  std::string description;  // the comment that opens its experiment.toml or study.toml
  bool is_study = false;
};

// The templates, then the studies.
std::vector<Template> templates();

// Writes the files of a template or study into `folder`, and returns their paths. It writes
// nothing if any of them exists.
std::vector<std::filesystem::path> write_template(const std::string& name,
                                                  const std::filesystem::path& folder);

}  // namespace deltalab
