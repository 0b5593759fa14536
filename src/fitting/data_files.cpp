#include "fitting/data_files.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>

namespace deltalab::fitting {
namespace {

// Where one person's data were saved in several forms, the earliest is read.
constexpr std::array<std::string_view, 6> kTableEndings{".csv",  ".tsv", ".txt",
                                                        ".json", ".dat", ".xlsx"};

std::string ending_of(const std::string& name) {
  return lower_case(name.substr(without_ending(name).size()));
}

std::string last_part_of(const std::string& path) {
  return std::filesystem::path(path).filename().string();
}

// kTableEndings.size() for what is no table. Excel keeps "~$NAME" beside a file that is open.
size_t preference_for(const std::string& name) {
  if (name.starts_with("~$")) return kTableEndings.size();
  return std::find(kTableEndings.begin(), kTableEndings.end(), ending_of(name)) -
         kTableEndings.begin();
}

std::vector<std::string> tables_among(const std::vector<std::string>& names, const Settings& folder,
                                      Inputs& inputs) {
  std::map<std::string, size_t> best;
  for (const std::string& name : names) {
    size_t& preferred = best.try_emplace(without_ending(name), kTableEndings.size()).first->second;
    preferred = std::min(preferred, preference_for(name));
  }
  std::vector<std::string> tables;
  std::vector<std::string> others;
  for (const std::string& name : names) {
    const size_t preference = preference_for(name);
    const size_t preferred = best.at(without_ending(name));
    if (preference == preferred && preference < kTableEndings.size())
      tables.push_back(name);
    else if (preferred == kTableEndings.size())
      others.push_back(name);
  }
  if (tables.empty())
    reject(folder.where, "the folder '{}' has no table in it: no file ends in {}", folder.text,
           listed(std::vector<std::string>(kTableEndings.begin(), kTableEndings.end()), "or"));
  if (!others.empty())
    inputs.note({}, "passed over {} of the data's folder, not being tables: {}",
                counted(others.size(), "file"), listed(others, "and", 5));
  return tables;
}

// A folder may hold notes, and the empty file of a session that was broken off. But a fault in a
// file of the same kind as most is a fault in somebody's data, and stops the fit.
void read_folder(const Settings& folder, const std::vector<std::string>& names,
                 const TableOptions& options, Inputs& inputs, std::vector<DataFile>& files) {
  const std::vector<std::string> tables = tables_among(names, folder, inputs);
  std::map<std::string, size_t> of_kind;
  for (const std::string& name : tables) ++of_kind[ending_of(name)];
  for (const std::string& name : tables) {
    Settings file = folder;
    file.text += (file.text.ends_with('/') ? "" : "/") + name;
    try {
      files.push_back({file.text, inputs.table(file, options)});
    } catch (const InputError& error) {
      constexpr size_t kLongestEmptyFile = 5;  // a byte-order mark and a line end
      if (2 * of_kind.at(ending_of(name)) >= tables.size() &&
          inputs.bytes(file)->size() > kLongestEmptyFile)
        throw;
      inputs.warn({}, "left out {}: {}", name, error.cause());
    }
  }
}

void shorten_names(std::vector<DataFile>& files) {
  std::set<std::string> short_names;
  for (const DataFile& file : files) short_names.insert(without_ending(last_part_of(file.name)));
  if (short_names.size() < files.size()) return;
  for (DataFile& file : files) file.name = last_part_of(file.name);
}

}  // namespace

std::string without_ending(const std::string& name) {
  const size_t dot = name.find_last_of("./");
  return dot != std::string::npos && name[dot] == '.' ? name.substr(0, dot) : name;
}

std::vector<DataFile> read_data_files(const Parameters& parameters, Inputs& inputs) {
  const Settings& given = parameters["data.file"];
  const TableOptions options = table_options(parameters, "data");
  if (given.table) return {{given.table->name, given.table}};
  std::vector<DataFile> files;
  for (const Settings& item : given.is(Settings::Kind::kText) ? std::vector{given} : given.items) {
    if (const auto names = inputs.files_in(item))
      read_folder(item, *names, options, inputs, files);
    else
      files.push_back({item.text, inputs.table(item, options)});
  }
  if (files.empty())
    reject(given.where,
           "there are no data to fit; name their file or folder with --data or "
           "data.file");
  std::set<std::string> seen;
  for (const DataFile& file : files)
    if (!seen.insert(file.name).second) reject(given.where, "'{}' is named twice", file.name);
  shorten_names(files);
  return files;
}

}  // namespace deltalab::fitting
