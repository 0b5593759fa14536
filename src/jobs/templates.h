// The bundled folders that a user can start from.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace deltalab {

struct Template {
  std::string name;
  // The first two lines of the comment that opens its experiment.toml or study.toml.
  std::string description;
  std::string question;
  bool is_study = false;
};

// The templates, then the studies.
std::vector<Template> templates();

// By name. A name that is neither a template's nor a study's is an InputError.
std::map<std::string, std::string_view> template_files(const std::string& name);

}  // namespace deltalab
