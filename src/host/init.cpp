#include "host/init.h"

#include <algorithm>

#include "bundled/bundled.h"
#include "core/errors.h"
#include "core/text.h"
#include "host/files.h"

namespace deltalab {
namespace {

namespace fs = std::filesystem;

std::string folder_of(const Template& chosen) {
  return (chosen.is_study ? "studies/" : "templates/") + chosen.name;
}

std::string first_comment(const Template& chosen) {
  const std::string_view text =
      bundled_file(folder_of(chosen) + (chosen.is_study ? "/study.toml" : "/experiment.toml"))
          .value_or("");
  return text.starts_with("# ") ? std::string(text.substr(2, text.find('\n') - 2)) : "";
}

}  // namespace

std::vector<Template> templates() {
  std::vector<Template> all;
  for (const std::string& name : bundled_entries("templates")) all.push_back({name});
  for (const std::string& name : bundled_entries("studies")) all.push_back({name, "", true});
  for (Template& each : all) each.description = first_comment(each);
  return all;
}

std::vector<fs::path> write_template(const std::string& name, const fs::path& folder) {
  const std::vector<Template> all = templates();
  const auto chosen =
      std::find_if(all.begin(), all.end(), [&](const Template& each) { return each.name == name; });
  if (chosen == all.end()) {
    const std::vector<std::string> names = mapped(all, &Template::name);
    reject({}, "there is no template '{}'; there are {}{}", name, listed(names),
           did_you_mean(name, names));
  }
  std::vector<fs::path> written;
  std::error_code failure;
  for (const std::string& file : bundled_entries(folder_of(*chosen))) {
    written.push_back(folder / file);
    if (fs::exists(fs::symlink_status(written.back(), failure)))
      reject({}, "'{}' exists already; choose another folder", written.back().string());
  }
  fs::create_directories(folder, failure);
  if (failure) reject({}, "cannot make the folder '{}': {}", folder.string(), failure.message());
  for (const fs::path& file : written)
    write_file(file,
               bundled_file(folder_of(*chosen) + "/" + file.filename().string()).value_or(""));
  return written;
}

}  // namespace deltalab
