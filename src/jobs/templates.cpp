#include "jobs/templates.h"

#include "bundled/bundled.h"
#include "core/errors.h"
#include "core/text.h"

namespace deltalab {
namespace {

std::string folder_of(const Template& chosen) {
  return (chosen.is_study ? "studies/" : "templates/") + chosen.name;
}

std::string opening_comment(const Template& chosen, size_t line) {
  const std::string file = chosen.is_study ? "/study.toml" : "/experiment.toml";
  const std::vector<std::string> lines =
      split(bundled_file(folder_of(chosen) + file).value_or(""), '\n');
  return line < lines.size() && lines[line].starts_with("# ") ? lines[line].substr(2) : "";
}

}  // namespace

std::vector<Template> templates() {
  std::vector<Template> all;
  for (const std::string& name : bundled_entries("templates")) all.push_back({name});
  for (const std::string& name : bundled_entries("studies"))
    all.push_back({.name = name, .is_study = true});
  for (Template& each : all) {
    each.description = opening_comment(each, 0);
    each.question = opening_comment(each, 1);
  }
  return all;
}

std::map<std::string, std::string_view> template_files(const std::string& name) {
  const std::vector<Template> all = templates();
  const auto chosen =
      std::find_if(all.begin(), all.end(), [&](const Template& each) { return each.name == name; });
  if (chosen == all.end()) {
    const std::vector<std::string> names = mapped(all, &Template::name);
    reject({}, "there is no template '{}'; there are {}{}", name, listed(names),
           did_you_mean(name, names));
  }
  std::map<std::string, std::string_view> files;
  for (const std::string& file : bundled_entries(folder_of(*chosen)))
    files[file] = bundled_file(folder_of(*chosen) + "/" + file).value_or("");
  return files;
}

}  // namespace deltalab
